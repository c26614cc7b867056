// A COB is edited as source. What was typed for it lasts until the page closes.
import { foldCase } from "../../bytes/letter-case.ts";
import { extensionOf, withoutExtension } from "../../bytes/paths.ts";
import { encodeText } from "../../bytes/text.ts";
import { toDraftContents } from "../../draft/draft-contents.ts";
import { titleOfDraft, type ListedDraft } from "../../draft/draft-list.ts";
import { draftFileAt } from "../../draft/draft.ts";
import type { CompileReport } from "../../engine/scripts/scripts.ts";
import type { CopyView } from "../../engine/views.ts";
import { afterCommands } from "./commands.ts";
import { whileDraftHas, writeToDraft } from "./draft-edits.ts";
import { callOnce, draftCommand, switchToDraft } from "./draft-switching.ts";
import { notify, notifyWhile } from "./messages.ts";
import { reveal } from "./navigation.ts";
import type { PageModel } from "./page-model.ts";
import { draftCopy, draftRef } from "./selection.ts";
import { draftOf, isHere, shownDraft, type State, type TypedScript } from "./state.ts";

function draftOfTyped({ drafts }: State, { draftId }: TypedScript): ListedDraft | undefined {
  return drafts.drafts.find(({ id, draft }) => id === draftId && draft);
}

/** The shown draft's text, or else one of the open folder that has no draft. */
function findTyped(state: State, path: string): TypedScript | undefined {
  const ofPath = state.typedScripts.filter((script) => foldCase(script.path) === foldCase(path));
  return (
    ofPath.find(({ draftId }) => draftId !== undefined && draftId === shownDraft(state)?.id) ??
    ofPath.find((script) => isHere(state, script) && !draftOfTyped(state, script))
  );
}

function replaceTyped(model: PageModel, old: TypedScript | undefined, ...scripts: TypedScript[]): void {
  model.set({ typedScripts: [...model.state.typedScripts.filter((each) => each !== old), ...scripts] });
}

async function decompile(model: PageModel, { ref, path }: CopyView): Promise<string> {
  const isDrafted = draftFileAt(draftOf(model.state), path) !== undefined;
  return (await model.call("scriptSource", { ref: isDrafted ? draftRef(path) : ref })).text;
}

/** The text to edit for a COB. */
export async function sourceOfCob(model: PageModel, copy: CopyView): Promise<string> {
  await afterCommands(model);
  const decompiled = await decompile(model, copy);
  const typed = findTyped(model.state, copy.path);
  // After an undo it is no longer the source of this COB. What never compiled is nowhere else, so that stays.
  return typed && (!typed.compiles || typed.decompiled === decompiled) ? typed.text : decompiled;
}

/** Writes the COB if the text compiles. Undefined if that was refused, with a message. */
export async function compileScript(
  model: PageModel,
  copy: CopyView,
  text: string,
  group: string,
): Promise<CompileReport | undefined> {
  const { path } = copy;
  const compile = (): Promise<CompileReport> => callOnce(model)("compileToDraft", { path, text, group });
  if (extensionOf(path) === "bos") return draftCommand(model, compile);

  const owner = (): Partial<TypedScript> => ({
    folder: model.folder.identity,
    draftId: draftOf(model.state) && shownDraft(model.state)?.id,
  });
  const typed: TypedScript = { path, text, decompiled: "", ...owner() };
  replaceTyped(model, findTyped(model.state, path), typed);
  function settle(outcome: Partial<TypedScript>): void {
    if (model.state.typedScripts.includes(typed)) replaceTyped(model, typed, { ...typed, ...outcome });
  }
  const report = await draftCommand(model, async () => {
    const result = await compile();
    if (result.outcome)
      settle({ ...owner(), compiles: true, decompiled: await decompile(model, copy).catch(() => "") });
    return result;
  });
  settle({ compiles: false });
  return report;
}

/** The paths of the COBs whose text in the shown draft does not compile. */
export function uncompiledPaths(state: State): string[] {
  return state.typedScripts.flatMap((each) =>
    !each.compiles && findTyped(state, each.path) === each ? each.path : [],
  );
}

export async function keepAsBos(model: PageModel, cobPath: string, text: string): Promise<void> {
  const path = withoutExtension(cobPath) + (cobPath.endsWith("B") ? ".BOS" : ".bos");
  const file = { path, contents: toDraftContents(encodeText(text.replaceAll("\n", "\r\n"))) };
  const put = (): Promise<boolean> =>
    writeToDraft(model, "changeDraft", { commands: [{ kind: "put", files: [file] }] }, () => {
      replaceTyped(model, findTyped(model.state, cobPath));
      reveal(model, path, { kind: "edit", copy: draftCopy(file) });
    });
  if (!draftFileAt(draftOf(model.state), path)) await put();
  else
    notify(model, {
      tone: "warning",
      text: `The draft has its own version of ${path}.`,
      actions: [{ label: "Replace the draft's", run: put }],
      holds: whileDraftHas(model, [path]),
    });
}

export function warnOfUncompiledText(model: PageModel): void {
  notifyWhile(model, (state) => {
    const { view, focus } = state.folder.place;
    const edited = view === "files" && focus?.kind === "edit" && findTyped(state, focus.copy.path);
    const unstored = state.typedScripts.filter((script) => script.compiles === false && script !== edited);
    return unstored.map((script) => {
      const { path, folder, draftId } = script;
      const [listed, here] = [draftOfTyped(state, script), isHere(state, script)];
      const where =
        (listed ? ` in the draft ${titleOfDraft(listed)}` : "") +
        (here ? "" : ` of ${folder?.name ?? "no folder"}`);
      async function show(): Promise<void> {
        if (listed && listed.id !== shownDraft(model.state)?.id) await switchToDraft(model, listed.id);
        reveal(model, path);
      }
      return {
        tone: "warning",
        topic: JSON.stringify([path, folder?.id, draftId, here]),
        text: `Your text of ${path} does not compile, so it is not stored. To get it back before this page closes, edit that file${where}.`,
        actions: here ? [{ label: "Show the file", run: show }] : [],
      };
    });
  });
}
