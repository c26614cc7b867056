import { setDiagnostics } from "@codemirror/lint";
import { EditorView, ViewPlugin } from "@codemirror/view";
import { Box } from "lucide-react";
import { useState, type ReactElement } from "react";
import { extensionOf } from "../../../../bytes/paths.ts";
import { draftFileAt } from "../../../../draft/draft.ts";
import type { CompileReport } from "../../../../engine/scripts/scripts.ts";
import type { CopyView } from "../../../../engine/views.ts";
import { describeProblem, type SourceProblem } from "../../../../formats/bos/source-problems.ts";
import { showControls } from "../../../../wording/escape.ts";
import { countOf } from "../../../../wording/format.ts";
import { Button, Link, Toggle } from "../../../controls/buttons.tsx";
import { List } from "../../../controls/lists.tsx";
import { lazyPart } from "../../../controls/placeholders.tsx";
import { useQuery, model } from "../../../controls/use-model.ts";
import { editText } from "../../../model/edited-text.ts";
import { notifyOfError } from "../../../model/messages.ts";
import { draftOf } from "../../../model/state.ts";
import { compileScript, keepAsBos, sourceOfCob } from "../../../model/typed-scripts.ts";
import EditorPane from "./editor-pane.tsx";
import type { EditorSetup } from "./text-editor.ts";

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
          <div className={`toolbar foot slim nowrap small ${status.outcome ? "chrome" : "error washed"}`}>
            <span className="grow" role="status">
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

// Compiles what is typed, underlines its mistakes, and puts the COB in the draft whenever it compiles.

interface ScriptStatus extends CompileReport {
  isEdited: boolean;
  isHeld: boolean;
  select: (problem: SourceProblem) => void;
  offer?: { label: string; run: () => unknown };
}

async function loadScript(
  copy: CopyView,
  group: string,
  onStatus: (status: ScriptStatus) => void,
): Promise<EditorSetup> {
  const { path } = copy;
  const bos = extensionOf(path) === "bos" ? await editText(model, copy, group) : undefined;
  const start = bos?.text ?? (await sourceOfCob(model, copy));

  /** The draft's COB was changed apart from this BOS, so only the user's word replaces it. */
  let isHeld = false;
  if (bos) {
    const { outcome, cobPath } = await model.call("checkSource", {
      path,
      text: start.replace(/\r\n?/g, "\n"),
    });
    isHeld = outcome === "different" && draftFileAt(draftOf(model.state), cobPath) !== undefined;
  }

  function show(view: EditorView, text: string, report: CompileReport, isEdited: boolean): void {
    if (view.state.doc.toString() !== text) return;
    const diagnostics = report.problems.map((problem) => ({ ...problem, message: describeProblem(problem) }));
    view.dispatch(setDiagnostics(view.state, diagnostics));
    // The list of problems takes room from the text.
    if (isEdited) setTimeout(() => view.hasFocus && view.dispatch({ scrollIntoView: true }), 100);
    function select({ from, to }: SourceProblem): void {
      const { length } = view.state.doc;
      const [anchor, head] = [Math.min(from, length), Math.min(to, length)];
      view.dispatch({
        selection: { anchor, head },
        effects: EditorView.scrollIntoView(anchor, { y: "center" }),
      });
      view.focus();
    }
    const offer = !bos
      ? { label: "Keep as a BOS", run: () => keepAsBos(model, path, view.state.doc.toString()) }
      : !isEdited && report.outcome && report.outcome !== "same"
        ? { label: "Compile it", run: () => compile(view) }
        : undefined;
    onStatus({ ...report, isEdited, isHeld, select, offer });
  }

  async function compile(view: EditorView): Promise<void> {
    isHeld = false;
    const text = view.state.doc.toString();
    const report = await compileScript(model, copy, text, group);
    if (report) show(view, text, report, true);
  }

  function check(view: EditorView): void {
    const text = view.state.doc.toString();
    model.call("checkSource", { path, text }).then(
      (report) => show(view, text, report, false),
      (error: unknown) => notifyOfError(model, error),
    );
  }

  return {
    text: start,
    extensions: ViewPlugin.define((view) => (check(view), {})),
    keep(edits, view) {
      void bos?.keep(edits);
      if (isHeld) check(view);
      else void compile(view);
    },
  };
}
