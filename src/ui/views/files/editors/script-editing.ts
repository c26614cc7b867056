// Compiles what is typed, underlines its mistakes, and puts the COB in the draft whenever it compiles.
import { setDiagnostics } from "@codemirror/lint";
import { EditorView, ViewPlugin } from "@codemirror/view";
import { extensionOf, withoutExtension } from "../../../../bytes/paths.ts";
import { encodeText } from "../../../../bytes/text.ts";
import { toDraftContents } from "../../../../draft/draft-contents.ts";
import { titleOfDraft } from "../../../../draft/draft-list.ts";
import { draftFileAt } from "../../../../draft/draft.ts";
import type { CompileReport } from "../../../../engine/scripts/scripts.ts";
import type { CopyView } from "../../../../engine/views.ts";
import { describeProblem, type SourceProblem } from "../../../../formats/bos/source-problems.ts";
import { DRAFT_ID } from "../../../../layering/source.ts";
import { call } from "../../../bridge/client.ts";
import { reveal, revealCopy } from "../../../model/navigation.ts";
import { dismissTopic, notify, notifyOfError } from "../../../model/notices.ts";
import { getState, setState } from "../../../model/store.ts";
import { changeDraft, compileToDraft, whileDraftIsShown } from "../../../model/draft-actions.ts";
import { useDraftStorage } from "../../../model/draft-storage.ts";
import { switchToDraft } from "../../../model/draft-switching.ts";
import { textInDraft, type EditedText } from "./text-editor.ts";
import {
  draftOfTyped,
  findTyped,
  forgetTyped,
  isUnstored,
  keepTyped,
  markCompiled,
  type TypedScript,
} from "../../../model/typed-scripts.ts";

export interface ScriptStatus extends CompileReport {
  isEdited: boolean;
  isHeld: boolean;
  select: (problem: SourceProblem) => void;
  offer?: { label: string; run: () => void };
}

function decompiled({ ref, path }: CopyView): Promise<string> {
  const isDrafted = draftFileAt(getState().draft, path) !== undefined;
  return call("scriptSource", { ref: isDrafted ? { source: DRAFT_ID, path, twin: 0 } : ref }).then(
    ({ text }) => text,
  );
}

/** By its path, since its archive may have been renamed meanwhile. */
async function showInFiles(script: TypedScript): Promise<void> {
  const listed = draftOfTyped(script);
  const isHere = script.folderId === getState().folder?.id;
  if (listed && isHere && listed.id !== useDraftStorage.getState().shownId) await switchToDraft(listed.id);
  setState({ view: "files" });
  reveal(script.path);
}

const topicOf = ({ draftId, path }: TypedScript): string => `${draftId}:${path}`;

function warnIfUnstored(script: TypedScript | undefined): void {
  if (!script || !isUnstored(script)) return;
  const listed = draftOfTyped(script);
  const where = listed ? ` in the draft ${titleOfDraft(listed)}` : "";
  notify({
    tone: "warning",
    topic: topicOf(script),
    text: `Your text of ${script.path} does not compile, so it is not in the draft. Until this page closes, Edit on that file${where} brings it back.`,
    actions: [{ label: "Show the file", run: () => void showInFiles(script) }],
    holds: () => isUnstored(script),
  });
}

async function keepAsBos(cobPath: string, text: string): Promise<void> {
  const path = withoutExtension(cobPath) + (cobPath.endsWith("B") ? ".BOS" : ".bos");
  const bytes = encodeText(text.replaceAll("\n", "\r\n"));
  async function put(): Promise<void> {
    if (!(await changeDraft([{ kind: "put", files: [{ path, contents: toDraftContents(bytes) }] }]))) return;
    forgetTyped(findTyped(cobPath));
    const copy = {
      ref: { source: DRAFT_ID, path, twin: 0 },
      path,
      size: bytes.length,
      sourceName: "the draft",
    };
    revealCopy(copy);
    setState({ focus: { kind: "edit", copy } });
  }
  if (!draftFileAt(getState().draft, path)) return put();
  const actions = [{ label: "Replace the draft's", run: () => void put() }];
  notify({
    tone: "warning",
    text: `The draft has its own version of ${path}.`,
    actions,
    holds: whileDraftIsShown(),
  });
}

export async function loadScript(
  copy: CopyView,
  group: string,
  onStatus: (status: ScriptStatus) => void,
): Promise<EditedText> {
  const { path } = copy;
  const bos = extensionOf(path) === "bos" ? await textInDraft(copy, group) : undefined;
  const start = bos?.text ?? (await decompiled(copy));
  const earlier = findTyped(path);
  // After an undo it is no longer the source of this COB. What never compiled is nowhere else, so that stays.
  if (earlier?.compiles && earlier.decompiled !== start) forgetTyped(earlier);
  let typed = findTyped(path);

  /** The draft's COB was changed apart from this BOS, so only the user's word replaces it. */
  let isHeld = false;
  if (bos) {
    const { outcome, cobPath } = await call("checkSource", { path, text: start.replace(/\r\n?/g, "\n") });
    isHeld = outcome === "different" && draftFileAt(getState().draft, cobPath) !== undefined;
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
      ? { label: "Keep as a BOS", run: () => void keepAsBos(path, view.state.doc.toString()) }
      : !isEdited && report.outcome && report.outcome !== "same"
        ? { label: "Compile it", run: () => void compile(view) }
        : undefined;
    onStatus({ ...report, isEdited, isHeld, select, offer });
  }

  async function compile(view: EditorView): Promise<void> {
    isHeld = false;
    const text = view.state.doc.toString();
    const kept = bos ? undefined : keepTyped(path, text, typed?.decompiled ?? start);
    typed = kept;
    const report = await compileToDraft(path, text, group);
    if (report) show(view, text, report, true);
    if (!kept || !report?.outcome) return;
    markCompiled(kept);
    kept.decompiled = await decompiled(copy).catch(() => start);
  }

  async function check(view: EditorView): Promise<void> {
    const text = view.state.doc.toString();
    await call("checkSource", { path, text }).then(
      (report) => show(view, text, report, false),
      notifyOfError,
    );
  }

  let compiling = Promise.resolve();
  const checkAtStart = ViewPlugin.define((view) => {
    if (typed) dismissTopic(topicOf(typed));
    void check(view);
    return { destroy: () => void compiling.then(() => warnIfUnstored(typed)) };
  });
  return {
    text: typed?.text ?? start,
    extensions: checkAtStart,
    keep(changes, view) {
      bos?.keep(changes, view);
      compiling = isHeld ? check(view) : compile(view);
    },
  };
}
