import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../bytes/text.ts";
import { archiveContents } from "../../dev/testing/archive-contents.ts";
import { exportRequest } from "../../dev/testing/export-requests.ts";
import {
  archiveOf,
  idOf,
  inputsOf,
  openInto,
  startDraft,
  workspaceOf,
  type FolderSpec,
} from "../../dev/testing/game-folders.ts";
import { FIXTURES, readEntryTable, sha256 } from "../../dev/testing/samples.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { SILENT_JOB } from "../../jobs/job.ts";
import { memoryOutput } from "../output.ts";
import { Workspace } from "../workspace.ts";
import {
  previewExport,
  saveCopy,
  saveExport,
  saveRepaired,
  saveReport,
  type ExportRequest,
  type Refused,
  type Saved,
} from "./saving.ts";

const fixture = (path: string) => readFileSync(join(FIXTURES, path));
const bytesOf = async ({ blob }: Saved) => new Uint8Array(await blob.arrayBuffer());

async function preview(spec: FolderSpec, changes?: Partial<ExportRequest>) {
  return previewExport(await workspaceOf(spec), exportRequest(changes), INLINE_WORK);
}

async function exported(workspace: Workspace, changes?: Partial<ExportRequest>) {
  const saved = (await saveExport(workspace, exportRequest(changes), INLINE_WORK)) as Saved;
  const files = await archiveContents(await bytesOf(saved), saved.name);
  return files.map(({ path, bytes }) => [path, decodeText(bytes)]);
}

/** Read by another library than the one that wrote it, with every CRC checked. */
async function zipped(workspace: Workspace) {
  const saved = (await saveExport(workspace, exportRequest({ destination: "folder" }), INLINE_WORK)) as Saved;
  const reader = new ZipReader(new Uint8ArrayReader(await bytesOf(saved)), {
    checkCrc32: true,
    strictness: "strict",
  });
  const files = new Map<string, Uint8Array>();
  for (const entry of await reader.getEntries()) {
    // Unix, or Info-ZIP's unzip spoils accented names.
    expect(entry.versionMadeBy >> 8).toBe(3);
    if (!entry.directory) files.set(entry.filename, await entry.getData(new Uint8ArrayWriter()));
  }
  return { files, renamed: saved.renamed };
}

describe("an archive", () => {
  test("holds the winners in stored order, and the loose files", async () => {
    const workspace = await workspaceOf({
      "units/loose.fbi": "loose",
      "a.ufo": { "units/z.fbi": "z", "units/b.fbi": "a's" },
      "b.ufo": { "units/b.fbi": "b's" },
    });
    expect((await exported(workspace)).map(([, text]) => text)).toEqual(["loose", "z", "a's"]);
  });

  test("leaves out loose programs, saved games and music unless asked", async () => {
    const spec = { "TotalA.exe": "", "savegame/1.sav": "", "music/1.mp3": "", "units/a.fbi": "" };
    expect(await preview(spec)).toMatchObject({ files: 1, extras: { total: 3 } });
    expect(await preview(spec, { includeExtras: true })).toMatchObject({ files: 4 });
  });

  test("can leave out what the game already has", async () => {
    const workspace = await workspaceOf({
      "mod.ufo": { same: "abc", changed: "abc", own: "abc" },
      "totala1.hpi": { same: "abc", changed: "abd" },
    });
    const scope = { kind: "sources" as const, ids: [idOf(workspace, "mod.ufo")] };
    const files = await exported(workspace, { scope, omitIdentical: true });
    expect(files.map(([path]) => path)).toEqual(["changed", "own"]);
  });

  test.each(["v1", "folder"] as const)("as %s, is refused until damage is left out", async (destination) => {
    const workspace = await workspaceOf({ "a.ufo": fixture("broken/file-checksum.ufo") });
    const { damaged } = (await saveExport(workspace, exportRequest({ destination }), INLINE_WORK)) as Refused;
    expect(damaged).toMatchObject([{ copy: { path: "bad.txt", sourceName: "a.ufo" } }]);
    const files = await exported(workspace, { leaveOut: [damaged[0].copy.ref] });
    expect(files.map(([path]) => path)).toEqual(["good.txt"]);
  });

  test.each(["v1", "v2", "folder"] as const)("as %s, is not offered if it reads back wrong", async (to) => {
    const workspace = new Workspace(async () => {
      const output = await memoryOutput();
      const write = (at: number, bytes: Uint8Array) => output.write(at, bytes.with(-1, ~bytes.at(-1)!));
      return { ...output, write: (at, bytes) => (bytes.length > 0 ? write(at, bytes) : Promise.resolve()) };
    });
    await openInto(workspace, [await inputsOf({ "a.txt": "some text" })], SILENT_JOB);
    await expect(
      saveExport(workspace, exportRequest({ destination: to }), INLINE_WORK),
    ).rejects.toMatchObject({
      code: "write-failed",
    });
  });
});

describe("before saving", () => {
  test.each<[string, FolderSpec, Partial<ExportRequest>?]>([
    ["of the base game", { "totala1.hpi": { "units/a.fbi": "" } }],
    ["no folder that the game reads", { "a.ufo": { "mymod/units/a.fbi": "" } }],
    ["Kingdoms content into version 1", { "data.hpi": fixture("kingdoms/data.hpi") }],
    ["differ only in letter case", { "a.ufo": fixture("odd/case-twins.ufo") }],
    ["Only Cavedog could sign", { "units/a.fbi": "" }, { destination: "v2" }],
  ])("it warns: %s", async (words, spec, changes) => {
    expect((await preview(spec, changes)).warnings.join()).toContain(words);
  });

  test("a file does not lose to its own twin", async () => {
    const { forecast } = await preview({ "a.ufo": fixture("odd/case-twins.ufo") });
    expect(forecast).toMatchObject({ losses: [], behindOriginals: 2 });
  });

  test("a plain mod has no warning", async () => {
    expect((await preview({ "units/a.fbi": "" })).warnings).toEqual([]);
  });

  test("it says where the result would mount, and what would lose to whom", async () => {
    const workspace = await workspaceOf({ "a.ufo": { x: "a" }, "z.ufo": { y: "z" } });
    await startDraft(workspace, "0.ufo", { x: "d", y: "d" });
    const forecast = async (name: string) => {
      const request = exportRequest({ name, scope: { kind: "sources", ids: ["draft"] } });
      return (await previewExport(workspace, request, INLINE_WORK)).forecast;
    };
    expect(await forecast("m.ufo")).toMatchObject({
      sentence: "TA 3.1c would mount it as archive 2 of 3, below a.ufo and above z.ufo.",
      losses: [{ source: "a.ufo", paths: ["x"] }],
    });
    expect(await forecast("m.gp3")).toMatchObject({ mounts: false });
  });
});

describe("with a draft of an open archive", () => {
  const scope = { kind: "sources" as const, ids: ["draft"] };
  async function drafted(name: string, texts: Record<string, string>) {
    const workspace = await workspaceOf({
      "units/loose.fbi": "loose",
      "m.ufo": { same: "same", edited: "old" },
    });
    await startDraft(workspace, name, texts);
    return workspace;
  }
  const previewOf = (workspace: Workspace, changes: Partial<ExportRequest>) =>
    previewExport(workspace, exportRequest(changes), INLINE_WORK);

  test("the forecast counts that archive, unless the export takes its name", async () => {
    const workspace = await drafted("m.ufo", { edited: "new" });
    expect((await previewOf(workspace, { scope, name: "z.ufo" })).forecast).toMatchObject({
      losses: [{ source: "m.ufo", paths: ["edited"] }],
      overwrites: undefined,
    });
    expect((await previewOf(workspace, { scope, name: "M.ufo" })).forecast).toMatchObject({
      losses: [],
      overwrites: { source: "m.ufo", paths: ["same"] },
    });
  });

  test.each([
    ["m.ufo", "patch.ufo", ["same", "edited", "units/loose.fbi"]],
    ["0.ufo", "m.ufo", ["same", "edited", "units/loose.fbi"]],
  ])("the draft %s, saved as %s, keeps what only another mod has", async (from, name, paths) => {
    const workspace = await drafted(from, { same: "same", edited: "new", "units/loose.fbi": "loose" });
    const files = await exported(workspace, { scope, name, omitIdentical: true });
    expect(files.map(([path]) => path)).toEqual(paths);
  });

  test("exports and reports say that they follow the draft and a what-if", async () => {
    const workspace = await drafted("0.ufo", { edited: "new" });
    workspace.choose({ whatIfs: { off: [], names: { [idOf(workspace, "m.ufo")]: "n.ufo" } } });
    for (const destination of ["v1", "folder"] as const) {
      expect((await previewOf(workspace, { destination })).warnings).toMatchObject([
        expect.stringContaining("1 file of the draft 0.ufo"),
        expect.stringContaining("m.ufo is named n.ufo"),
      ]);
    }
    expect(JSON.parse(await saveReport(workspace, { format: "json" }).blob.text())).toMatchObject({
      supposing: ["m.ufo is named n.ufo", "the draft 0.ufo is mounted"],
      conflicts: [{ path: "edited", sources: ["0.ufo (draft)", "n.ufo"] }],
    });
    expect(await saveReport(workspace, { format: "md" }).blob.text()).toContain("m.ufo is named n.ufo");
  });
});

describe("a zip", () => {
  test("holds each file's right bytes at every chunk edge", async () => {
    const { files } = await zipped(await workspaceOf({ "a.ufo": fixture("odd/chunk-edges.ufo") }));
    const rows = readEntryTable(join(FIXTURES, "odd.entries.tsv")).filter(({ archive }) =>
      archive.endsWith("chunk-edges.ufo"),
    );
    expect(rows).not.toEqual([]);
    expect(new Map([...files].map(([path, bytes]) => [path, sha256(bytes)]))).toEqual(
      new Map(rows.map(({ path, hash }) => [path, hash])),
    );
  });

  test("lets no name steer where a file lands, and says which changed", async () => {
    const { files, renamed } = await zipped(await workspaceOf({ "a.ufo": fixture("odd/awkward-names.ufo") }));
    expect(files.size).toBe(8);
    for (const path of files.keys()) expect(path).not.toMatch(/^\/|(^|\/)\.\.(\/|$)|[\\<>?]|^con$/i);
    expect([...files.keys()]).toEqual(expect.arrayContaining(["café.txt", "__proto__/constructor"]));
    expect(renamed.map(({ from }) => from)).toEqual(expect.arrayContaining(["../../escape.txt", "CON"]));
  });

  test("loses no file to a collision, and the twin that the game reads keeps its name", async () => {
    const twins = await zipped(await workspaceOf({ "a.ufo": fixture("odd/case-twins.ufo") }));
    expect([...twins.files].map(([path, bytes]) => [path, bytes.length])).toEqual([
      ["units/TWIN (2).FBI", 12],
      ["units/twin.fbi", 11],
    ]);
    const { files } = await zipped(await workspaceOf({ "a.ufo": { "a?": "1", "a*": "2", a_: "3" } }));
    expect([...files.values()].map((bytes) => decodeText(bytes)).sort()).toEqual(["1", "2", "3"]);
  });
});

test("a damaged file is never downloaded", async () => {
  const workspace = await workspaceOf({ "a.ufo": fixture("broken/file-lz77-cut.ufo") });
  const ref = { source: idOf(workspace, "a.ufo"), path: "bad.txt", twin: 0 };
  await expect(saveCopy(workspace, { ref }, INLINE_WORK)).rejects.toThrow(/a\.ufo: bad\.txt: /);
});

test("a repair adds the trailer and nothing else, and refuses an archive that was cut", async () => {
  const whole = await archiveOf({ "a.txt": "text" });
  const workspace = await workspaceOf({
    "a.ufo": whole.subarray(0, -36),
    "cut.ufo": fixture("broken/file-truncated.ufo"),
  });
  const repair = (name: string) => saveRepaired(workspace, { id: idOf(workspace, name) }, INLINE_WORK);
  expect(await bytesOf(await repair("a.ufo"))).toEqual(whole);
  await expect(repair("cut.ufo")).rejects.toThrow(/cut\.ufo was not repaired.*bad\.txt/);
});

test("the report keeps names as text", async () => {
  const path = "<b>|[x](y)\n.txt";
  const workspace = await workspaceOf({ "a.ufo": { [path]: "" }, "b.ufo": { [path]: "" } });
  expect(await saveReport(workspace, { format: "md" }).blob.text()).toContain(
    String.raw`| \<b\>\|\[x\](y)\\x0a.txt | a.ufo | b.ufo |`,
  );
  expect(JSON.parse(await saveReport(workspace, { format: "json" }).blob.text())).toMatchObject({
    conflicts: [{ path, sources: ["a.ufo", "b.ufo"] }],
  });
});
