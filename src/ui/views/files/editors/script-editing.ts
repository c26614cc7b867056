// Compiles what is typed, underlines its mistakes, and puts the COB in the draft whenever it compiles.
import { setDiagnostics } from "@codemirror/lint";
import { EditorView, ViewPlugin } from "@codemirror/view";
import { extensionOf } from "../../../../bytes/paths.ts";
import { draftFileAt } from "../../../../draft/draft.ts";
import type { CompileReport } from "../../../../engine/scripts/scripts.ts";
import type { CopyView } from "../../../../engine/views.ts";
import { describeProblem, type SourceProblem } from "../../../../formats/bos/source-problems.ts";
import { model } from "../../../controls/use-model.ts";
import { editText } from "../../../model/edited-text.ts";
import { notifyOfError } from "../../../model/messages.ts";
import { draftOf } from "../../../model/state.ts";
import { compileScript, keepAsBos, sourceOfCob } from "../../../model/typed-scripts.ts";
import type { EditorSetup } from "./text-editor.ts";

export interface ScriptStatus extends CompileReport {
  isEdited: boolean;
  isHeld: boolean;
  select: (problem: SourceProblem) => void;
  offer?: { label: string; run: () => unknown };
}

export async function loadScript(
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
