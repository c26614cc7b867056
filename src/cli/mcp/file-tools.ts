import { z } from "zod";
import { decodeText } from "../../bytes/text.ts";
import {
  explainPath,
  fileReport,
  listFiles,
  requireCopy,
  requirePath,
} from "../../engine/files/file-reports.ts";
import { archiveReport, mountReport, verdictReport } from "../../engine/archives/mount-reports.ts";
import { readPart } from "../../engine/files/read-contents.ts";
import { readAsSource } from "../../engine/scripts/scripts.ts";
import { grep, type GrepStep } from "../../engine/search/text-search.ts";
import { reportingChecksums } from "../../jobs/work.ts";
import { pageOf, PAGING, PATTERN, type AddTool } from "./results.ts";
import type { McpFolder } from "./game-folder.ts";

const ARCHIVE = z.string().describe("An archive's path from the top of the folder, such as totala1.hpi");
const PATH = z.string().describe("A path in the merged filesystem, in any case, such as units/armcom.fbi");
const SOURCE = z
  .string()
  .optional()
  .describe("An archive, to read its copy rather than the winner, as vfs_which names it");
const [USUAL_READ, MAX_READ_BYTES] = [32 * 1024, 256 * 1024];
const MAX_LINE_LENGTH = 500;

const globsOf = (pattern?: string): string[] => (pattern ? [pattern] : []);

export function addFileTools(add: AddTool, folder: McpFolder): void {
  add(
    "hpi_info",
    "An archive's version, key and counts, and whether TA 3.1c would mount it.",
    { path: ARCHIVE },
    async ({ path }) => archiveReport((await folder.archive(path)).source),
  );

  add(
    "hpi_list",
    "An archive's files in stored order, and whether TA 3.1c would mount it.",
    { path: ARCHIVE, pattern: PATTERN, ...PAGING },
    async ({ path, pattern, ...paging }) => {
      const { workspace, source } = await folder.archive(path);
      const { items, ...place } = pageOf(listFiles(workspace, { globs: globsOf(pattern) }), paging);
      const files = items.map(({ file }) => ({ path: file.path, size: file.size }));
      return { ...verdictReport(source), files, ...place };
    },
  );

  add(
    "vfs_game_data",
    "The profile, the mounted archives from the highest priority to the lowest, and each skipped archive with its reason. Both lists are paged together.",
    PAGING,
    async (paging) => {
      const workspace = await folder.workspace();
      const report = mountReport(workspace);
      const [mounted, skipped] = [pageOf(report.mounted, paging), pageOf(report.skipped, paging)];
      return {
        profile: report.profile,
        files: workspace.game.files.byKey.size,
        mounted: mounted.items,
        skipped: skipped.items,
        totalMounted: mounted.total,
        totalSkipped: skipped.total,
        nextOffset: mounted.nextOffset ?? skipped.nextOffset,
        notices: folder.notices,
      };
    },
  );

  add(
    "vfs_which",
    "The sources that have a path, winner first, and why the winner wins.",
    { path: PATH, ...PAGING },
    async ({ path, ...paging }) => {
      const { game } = await folder.workspace();
      const merged = requirePath(game, path);
      const { items, ...place } = pageOf(merged.copies, paging);
      const why = explainPath(game, merged).join(" ");
      return { sources: items.map(fileReport), why, ...place };
    },
  );

  add(
    "vfs_read",
    "Part of a file: Windows-1252 text, or base64 where the part holds a NUL byte. For a COB, use vfs_script.",
    {
      path: PATH,
      source: SOURCE,
      offset: z.number().int().min(0).default(0).describe("The first byte to give"),
      length: z.number().int().min(1).max(MAX_READ_BYTES).default(USUAL_READ).describe("The most bytes"),
    },
    async ({ path, source, offset, length }) => {
      const copy = requireCopy(await folder.workspace(), { path, source });
      const { size } = copy.file;
      const [start, end] = [Math.min(offset, size), Math.min(offset + length, size)];
      const warnings: string[] = [];
      const reading = reportingChecksums(folder.work, (message) => warnings.push(message));
      const bytes = await readPart(copy.file, start, end, reading);
      const body = bytes.includes(0)
        ? { base64: Buffer.from(bytes).toString("base64") }
        : { text: decodeText(bytes) };
      return { ...fileReport(copy), ...body, nextOffset: end < size ? end : null, warnings };
    },
  );

  add(
    "vfs_script",
    "A unit's compiled script (a COB) as BOS source, paged by line, with the line of each script in it.",
    { path: PATH, source: SOURCE, ...PAGING },
    async ({ path, source, ...paging }) => {
      const copy = requireCopy(await folder.workspace(), { path, source });
      const { text, outline, dialect, notices } = await readAsSource(copy.file, folder.work);
      const { items, ...place } = pageOf(text.trimEnd().split("\n"), paging);
      return { ...fileReport(copy), text: items.join("\n"), outline, dialect, notices, ...place };
    },
  );

  add(
    "vfs_list",
    "The merged files in order of path, each with the source that wins it.",
    { pattern: PATTERN, ...PAGING },
    async ({ pattern, ...paging }) => {
      const copies = listFiles(await folder.workspace(), { globs: globsOf(pattern) });
      const { items, ...place } = pageOf(copies, paging);
      return { files: items.map(fileReport), ...place };
    },
  );

  add(
    "vfs_grep",
    "The lines of the winning text files that have some text, ignoring case.",
    {
      text: z.string(),
      wholeWord: z.boolean().optional(),
      regex: z.boolean().optional().describe("The text is a regular expression, in RE2's syntax"),
      pattern: PATTERN,
      ...PAGING,
    },
    async ({ pattern, offset, limit, ...query }) => {
      const workspace = await folder.workspace();
      const found: GrepStep["matches"] = [];
      const notices: string[] = [];
      for await (const step of grep(workspace, { ...query, globs: globsOf(pattern) }, folder.work)) {
        for (const match of step.matches) found.push(match);
        notices.push(...step.skipped);
        if (found.length > offset + limit) break;
      }
      const { items, nextOffset } = pageOf(found, { offset, limit });
      const matches = items.map((each) => ({ ...each, text: each.text.slice(0, MAX_LINE_LENGTH) }));
      return { matches, nextOffset, notices };
    },
  );
}
