import { Box } from "lucide-react";
import { useState, type ReactElement } from "react";
import { extensionOf } from "../../../../bytes/paths.ts";
import type { CopyView } from "../../../../engine/views.ts";
import { describeProblem } from "../../../../formats/bos/source-problems.ts";
import { showControls } from "../../../../wording/escape.ts";
import { countOf } from "../../../../wording/format.ts";
import { Button, Link, Toggle } from "../../../controls/buttons.tsx";
import { List } from "../../../controls/lists.tsx";
import { lazyPart } from "../../../controls/placeholders.tsx";
import { useQuery } from "../../../controls/use-model.ts";
import EditorPane from "./editor-pane.tsx";
import { loadScript, type ScriptStatus } from "./script-editing.ts";
import "./script-editor.css";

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
          <div className="toolbar foot small script-status">
            <span className={`grow ${status.outcome ? "muted" : "is-error"}`} role="status">
              {describeStatus(status, extensionOf(path) === "cob")}
            </span>
            {status.offer && <Button small label={status.offer.label} onClick={status.offer.run} />}
            {model && <Toggle quiet icon={Box} label="Model" isOn={showsModel} onChange={setShowsModel} />}
          </div>
          <List className="script-problems shelf small" label="Problems" items={status.problems}>
            {(problem) => (
              <li>
                <Link className={`plain ${problem.severity}`} onClick={() => status.select(problem)}>
                  {showControls(describeProblem(problem))}
                </Link>
              </li>
            )}
          </List>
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
    return `The draft's ${cobPath} was edited separately. It is not replaced until you compile this source.`;
  if (isCob) return "It compiles. A COB keeps no comments and no names of variables.";
  if (isEdited) return `It compiles, and ${cobPath} is written.`;
  if (outcome === "new") return `It compiles, but there is no ${cobPath} yet.`;
  return outcome === "same"
    ? `It compiles, and the result is identical to ${cobPath}.`
    : `It is not the source of ${cobPath}. If you edit it, that file is replaced.`;
}
