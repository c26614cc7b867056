import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { decodeText } from "../../bytes/text.ts";
import {
  explainPath,
  fileReport,
  listFiles,
  requireCopy,
  requirePath,
} from "../../engine/files/file-reports.ts";
import { mountReport } from "../../engine/archives/mount-reports.ts";
import { readPart } from "../../engine/files/read-contents.ts";
import { readAsSource } from "../../engine/scripts/scripts.ts";
import { grep, type GrepStep } from "../../engine/search/text-search.ts";
import { reportingChecksums } from "../../jobs/work.ts";
import { MAX_NOTICES, pageOf, PAGING, PATTERN, READ_ONLY, resultOf } from "./results.ts";
import type { McpFolder } from "./game-folder.ts";

const PATH = z.string().describe("A path in the merged filesystem, in any case, such as units/armcom.fbi");
const SOURCE = z
  .string()
  .optional()
  .describe("An archive, to read its copy rather than the winner, as vfs_which names it");
const [USUAL_READ, MAX_READ_BYTES] = [32 * 1024, 256 * 1024];
const MAX_LINE_LENGTH = 500;

export function registerFileTools(server: McpServer, folder: McpFolder): void {
  server.registerTool(
    "vfs_game_data",
    {
      description:
        "The profile, the mounted archives from the highest priority to the lowest, and each skipped archive with its reason. Both lists are paged together.",
      inputSchema: PAGING,
      annotations: READ_ONLY,
    },
    async (paging) => {
      const workspace = await folder.workspace();
      const report = mountReport(workspace);
      const [mounted, skipped] = [pageOf(report.mounted, paging), pageOf(report.skipped, paging)];
      return resultOf({
        profile: report.profile,
        files: workspace.game.files.byKey.size,
        mounted: mounted.items,
        skipped: skipped.items,
        totalMounted: mounted.total,
        totalSkipped: skipped.total,
        nextOffset: mounted.nextOffset ?? skipped.nextOffset,
        notices: folder.notices.slice(0, MAX_NOTICES),
      });
    },
  );

  server.registerTool(
    "vfs_which",
    {
      description: "The sources that have a path, winner first, and why the winner wins.",
      inputSchema: { path: PATH, ...PAGING },
      annotations: READ_ONLY,
    },
    async ({ path, ...paging }) => {
      const { game } = await folder.workspace();
      const merged = requirePath(game, path);
      const { items, ...place } = pageOf(merged.copies, paging);
      const why = explainPath(game, merged).join(" ");
      return resultOf({ sources: items.map(fileReport), why, ...place });
    },
  );

  server.registerTool(
    "vfs_read",
    {
      description:
        "Part of a file: Windows-1252 text, or base64 where the part holds a NUL byte. For a COB, use vfs_script.",
      inputSchema: {
        path: PATH,
        source: SOURCE,
        offset: z.number().int().min(0).default(0).describe("The first byte to give"),
        length: z.number().int().min(1).max(MAX_READ_BYTES).default(USUAL_READ).describe("The most bytes"),
      },
      annotations: READ_ONLY,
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
      return resultOf({ ...fileReport(copy), ...body, nextOffset: end < size ? end : null, warnings });
    },
  );

  server.registerTool(
    "vfs_script",
    {
      description:
        "A unit's compiled script (a COB) as BOS source, paged by line, with the line of each script in it.",
      inputSchema: { path: PATH, source: SOURCE, ...PAGING },
      annotations: READ_ONLY,
    },
    async ({ path, source, ...paging }) => {
      const copy = requireCopy(await folder.workspace(), { path, source });
      const { text, outline, dialect, notices } = await readAsSource(copy.file, folder.work);
      const { items, ...place } = pageOf(text.trimEnd().split("\n"), paging);
      return resultOf({ ...fileReport(copy), text: items.join("\n"), outline, dialect, notices, ...place });
    },
  );

  server.registerTool(
    "vfs_list",
    {
      description: "The merged files in order of path, each with the source that wins it.",
      inputSchema: { pattern: PATTERN, ...PAGING },
      annotations: READ_ONLY,
    },
    async ({ pattern, ...paging }) => {
      const { items, ...place } = pageOf(
        listFiles(await folder.workspace(), { globs: pattern ? [pattern] : [] }),
        paging,
      );
      return resultOf({ files: items.map(fileReport), ...place });
    },
  );

  server.registerTool(
    "vfs_grep",
    {
      description: "The lines of the winning text files that have some text, ignoring case.",
      inputSchema: {
        text: z.string(),
        wholeWord: z.boolean().optional(),
        regex: z.boolean().optional().describe("The text is a regular expression, in RE2's syntax"),
        pattern: PATTERN,
        ...PAGING,
      },
      annotations: READ_ONLY,
    },
    async ({ pattern, offset, limit, ...query }) => {
      let found: GrepStep = { matches: [], skipped: [], total: 0 };
      for await (const step of grep(
        await folder.workspace(),
        { ...query, globs: pattern ? [pattern] : [] },
        folder.work,
      )) {
        found = {
          ...step,
          matches: found.matches.concat(step.matches),
          skipped: found.skipped.concat(step.skipped),
        };
        if (found.matches.length > offset + limit) break;
      }
      const { items, nextOffset } = pageOf(found.matches, { offset, limit });
      const matches = items.map((each) => ({ ...each, text: each.text.slice(0, MAX_LINE_LENGTH) }));
      return resultOf({ matches, nextOffset, notices: found.skipped.slice(0, MAX_NOTICES) });
    },
  );
}
