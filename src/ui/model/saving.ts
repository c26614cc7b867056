import type { ExportRequest, Saved } from "../../engine/export/saving.ts";
import type { Scope } from "../../engine/files/scope.ts";
import type { CopyView, DamageView } from "../../engine/views.ts";
import type { CopyRef } from "../../engine/workspace.ts";
import { countOf } from "../../wording/format.ts";
import { call } from "../bridge/client.ts";
import { planInstall } from "./planning.ts";
import { gameDrops, mayWrite } from "./drops.ts";
import { runJob } from "./jobs.ts";
import { notify, whileOpen } from "./notices.ts";
import { getState } from "./store.ts";

/** The browser takes hold of the Blob as the download starts. */
const URL_LASTS_MS = 30_000;

/** Hands a file to the browser's downloads. */
export function saveBlob(blob: Blob, name: string): void {
  const link = document.createElement("a");
  // With a known type, a browser may add an extension to the name.
  link.href = URL.createObjectURL(blob.slice(0, blob.size, "application/octet-stream"));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LASTS_MS);
}

export function downloadSaved({ blob, name, renamed, checksumWarnings = [] }: Saved): void {
  saveBlob(blob, name);
  showChecksumWarnings(checksumWarnings, `Saved ${name}`);
  if (renamed.length === 0) return;
  notify({
    tone: "warning",
    text: `${countOf(renamed.length, "name")} had to change to be saved. No file was lost.`,
    details: renamed.map(({ from, to }) => `${from} is saved as ${to}`),
    holds: whileOpen(),
  });
}

/** `deed` is as in "Saved mod.ufo". */
export function showChecksumWarnings(checksumWarnings: string[], deed: string): void {
  if (checksumWarnings.length === 0) return;
  const text = `${deed}, but ${countOf(checksumWarnings.length, "file")} had a wrong Adler-32 checksum.`;
  notify({ tone: "warning", text, details: checksumWarnings, holds: whileOpen() });
}

export function describeDamage({ copy, reason }: DamageView): string {
  return `${copy.sourceName}: ${copy.path}: ${reason}`;
}

export function downloadCopy({ ref, path }: CopyView): void {
  void runJob(`Saving ${path}`, async (options) => downloadSaved(await call("saveCopy", { ref }, options)));
}

export function downloadZip(scope: Scope, name: string, leaveOut: CopyRef[] = []): void {
  const contents = { scope, includeExtras: true, omitIdentical: false, leaveOut };
  const request: ExportRequest = { ...contents, destination: "folder", name, options: {} };
  void runJob(`Zipping ${name}`, async (options) => {
    const result = await call("saveExport", request, options);
    if (!result.damaged) {
      downloadSaved(result);
      return;
    }
    const refs = result.damaged.map(({ copy }) => copy.ref);
    notify({
      tone: "error",
      text: `${name} was not saved: ${countOf(refs.length, "file")} could not be read.`,
      details: result.damaged.map(describeDamage),
      actions: [
        { label: "Leave out and zip the rest", run: () => downloadZip(scope, name, [...leaveOut, ...refs]) },
      ],
      holds: whileOpen(),
    });
  });
}

export function downloadConverted(scope: Scope, name: string, animations: "frames" | "gif"): void {
  void runJob(`Converting to ${name}`, async (options) => {
    const kept = (await import("./kept-palette.ts")).useKeptPalette.getState().kept?.colours;
    const saved = await call("saveConverted", { scope, name, animations, kept }, options);
    downloadSaved(saved);
    if (saved.warnings.length > 0)
      notify({ tone: "warning", text: `Saved ${name}, but:`, details: saved.warnings, holds: whileOpen() });
  });
}

export function remindToReplace(name: string): void {
  notify({
    tone: "info",
    topic: "saved",
    text: `Saved ${name}. Put it in the game folder in place of any older one. If the browser added "(1)" to the name, take that off, or the game will mount both.`,
  });
}

/** In a folder that may be written to, the repaired archive is installed rather than downloaded. */
export function repairArchive(id: string, name: string): void {
  const access = gameDrops(getState().drops).at(0)?.access;
  if (mayWrite(access) && id.startsWith("game:") && !name.includes("/"))
    return planInstall({ from: "repair", id });
  void runJob(`Repairing ${name}`, async (options) => {
    const saved = await call("saveRepaired", { id }, options);
    downloadSaved(saved);
    remindToReplace(saved.name);
  });
}

export function saveReport(format: "json" | "md"): void {
  void runJob("Writing the report", async (options) =>
    downloadSaved(await call("saveReport", { format }, options)),
  );
}
