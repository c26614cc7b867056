import type { ExportRequest, Saved } from "../../engine/export/saving.ts";
import type { Scope } from "../../engine/files/scope.ts";
import type { DamageView } from "../../engine/views.ts";
import type { CopyRef } from "../../engine/workspace.ts";
import { cancelled } from "../../jobs/job.ts";
import { countOf } from "../../wording/format.ts";
import type { OperationName, ParamsOf, ResultOf } from "../../worker/protocol.ts";
import type { CallOptions } from "../bridge/client.ts";
import { afterCommands, runJob } from "./commands.ts";
import { notify, untilReload } from "./messages.ts";
import type { PageModel } from "./page-model.ts";
import { keptColours } from "./palette.ts";

/** The operations that give a file to save. */
type Saving = { [N in OperationName]: ResultOf<N> extends Saved ? N : never }[OperationName];

export function handOver(model: PageModel, { blob, name, renamed, checksumWarnings = [] }: Saved): void {
  model.platform.download(blob, name);
  showChecksumWarnings(model, checksumWarnings, `Saved ${name}`);
  const text = `${countOf(renamed.length, "file")} got another name, so that it could be saved. No file was lost.`;
  const details = renamed.map(({ from, to }) => `${from} is saved as ${to}`);
  if (renamed.length > 0) notify(model, { tone: "warning", text, details, holds: untilReload(model) });
}

/** `done` is as in "Saved mod.ufo". */
export function showChecksumWarnings(model: PageModel, details: string[], done: string): void {
  const text = `${done}, but ${countOf(details.length, "file")} had a wrong Adler-32 checksum.`;
  if (details.length > 0) notify(model, { tone: "warning", text, details, holds: untilReload(model) });
}

export function download<N extends Saving>(
  model: PageModel,
  title: string,
  name: N,
  params: ParamsOf<N>,
): Promise<ResultOf<N> | undefined> {
  return runJob(model, title, async (options) => {
    const saved = await model.call(name, params, options);
    handOver(model, saved);
    return saved as ResultOf<N>;
  });
}

export function describeDamage({ copy, reason }: DamageView): string {
  return `${copy.sourceName}: ${copy.path}: ${reason}`;
}

/** Gives the damaged files, if there are any. Then nothing is saved. */
export async function saveExport(
  model: PageModel,
  request: ExportRequest,
  options: CallOptions = {},
): Promise<DamageView[] | undefined> {
  await afterCommands(model);
  const result = await model.call("saveExport", request, options);
  if (options.signal?.aborted) throw cancelled();
  if (result.damaged) return result.damaged;
  handOver(model, result);
  if (request.destination !== "folder") remindToReplace(model, result.name);
}

export async function downloadZip(
  model: PageModel,
  scope: Scope,
  name: string,
  leaveOut: CopyRef[] = [],
): Promise<void> {
  const contents = { scope, includeExtras: true, omitIdentical: false, leaveOut };
  const request: ExportRequest = { ...contents, destination: "folder", name, options: {} };
  const damaged = await runJob(model, `Zipping ${name}`, (options) => saveExport(model, request, options));
  if (!damaged) return;
  const refs = [...leaveOut, ...damaged.map(({ copy }) => copy.ref)];
  notify(model, {
    tone: "error",
    text: `${name} was not saved: ${countOf(damaged.length, "file")} could not be read.`,
    details: damaged.map(describeDamage),
    actions: [{ label: "Leave out and zip the rest", run: () => downloadZip(model, scope, name, refs) }],
    holds: untilReload(model),
  });
}

export async function downloadConverted(
  model: PageModel,
  scope: Scope,
  name: string,
  animations: "frames" | "gif",
): Promise<void> {
  const request = { scope, name, animations, kept: keptColours(model.state) };
  const { warnings: details = [] } =
    (await download(model, `Converting to ${name}`, "saveConverted", request)) ?? {};
  if (details.length > 0)
    notify(model, { tone: "warning", text: `Saved ${name}, but:`, details, holds: untilReload(model) });
}

export function remindToReplace(model: PageModel, name: string): void {
  const text = `Saved ${name}. Put it in the game folder, in place of any older version. If the browser added "(1)" to the name, remove that, or the game will mount both.`;
  notify(model, { tone: "info", topic: "saved", text });
}
