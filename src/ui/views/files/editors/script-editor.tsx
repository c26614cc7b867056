import { Box } from "lucide-react";
import { useState, type ReactElement } from "react";
import { extensionOf } from "../../../../bytes/paths.ts";
import type { CopyView } from "../../../../engine/views.ts";
import { describeProblem } from "../../../../formats/bos/source-problems.ts";
import { showControls } from "../../../../wording/escape.ts";
import { countOf } from "../../../../wording/format.ts";
import { useQuery } from "../../../controls/use-query.ts";
import { lazyPart } from "../../../controls/lazy-part.tsx";
import { Link } from "../../../controls/link.tsx";
import EditorPane from "./editor-pane.tsx";
import "./script-editor.css";
import { loadScript, type ScriptStatus } from "./script-editing.ts";

const UnitModel = lazyPart(() => import("../../../controls/scene/unit-model.tsx"));

/** Edits a BOS, or a COB as its source, above the model that it moves. */
export default function ScriptEditor({ copy }: { copy: CopyView }): ReactElement {
  const { path } = copy;
  const [status, setStatus] = useState<ScriptStatus>();
  const [showsModel, setShowsModel] = useState(true);
  const model = useQuery("unitScript", { path }).data?.model;
  return (
    <EditorPane
      copy={copy}
      load={(_, group) => loadScript(copy, group, setStatus)}
      resultPath={status?.cobPath}
      isUnstored={status && !status.outcome && extensionOf(path) === "cob"}
    >
      {status && (
        <>
          <div className="toolbar script-status">
            <span className={`grow ${status.outcome ? "muted" : "is-error"}`} role="status">
              {describeStatus(status, extensionOf(path) === "cob")}
            </span>
            {status.offer && (
              <button className="button small" onClick={status.offer.run}>
                {status.offer.label}
              </button>
            )}
            {model && (
              <button
                className="button quiet small"
                aria-pressed={showsModel}
                onClick={() => setShowsModel(!showsModel)}
              >
                <Box /> Model
              </button>
            )}
          </div>
          {status.problems.length > 0 && (
            <ul className="script-problems" aria-label="Problems">
              {status.problems.map((problem, index) => (
                <li key={index}>
                  <Link className={`plain ${problem.severity}`} onClick={() => status.select(problem)}>
                    {showControls(describeProblem(problem))}
                  </Link>
                </li>
              ))}
            </ul>
          )}
        </>
      )}
      {model && showsModel && (
        <div className="pane script-model">
          <UnitModel copy={model} subject={{ path }} />
        </div>
      )}
    </EditorPane>
  );
}

function describeStatus(
  { problems, outcome, cobPath, isEdited, isHeld }: ScriptStatus,
  isCob: boolean,
): string {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  if (!outcome)
    return `${countOf(errors, "mistake")}. ${isCob ? "This text is not stored" : `${cobPath} is not written`} until it compiles.`;
  if (isHeld && outcome !== "same")
    return `The draft's ${cobPath} was changed apart from this source, and stays until you compile it.`;
  if (isCob) return "It compiles. A COB keeps no comments and no names of variables.";
  if (isEdited) return `It compiles, to ${cobPath}.`;
  if (outcome === "new") return `It compiles, but there is no ${cobPath} yet.`;
  return outcome === "same"
    ? `It compiles to just the bytes of ${cobPath}.`
    : `It is not the source of ${cobPath}, which an edit will replace.`;
}
