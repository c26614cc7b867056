import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { decodeText, foldCase } from "../../bytes/text.ts";
import { contentsOf } from "../../formats/hapi/entry-source.ts";
import { oncePerFile } from "../../formats/hapi/remarks.ts";
import { DEFINITION_KINDS } from "../../game/definition-files.ts";
import { explainPath, requirePath } from "../asked-path.ts";
import { definitionReport } from "../definition-report.ts";
import { fileReport, mountReport } from "../reports.ts";
import { pageOf, PAGING, READ_ONLY, resultOf } from "./results.ts";
import type { ServedFolder } from "./served-folder.ts";

const PATH = z.string().describe("A path in the merged filesystem, in any case, such as units/armcom.fbi");
const [USUAL_READ, LONGEST_READ] = [32 * 1024, 256 * 1024];
const MOST_NOTICES = 20;

export function registerGameTools(server: McpServer, folder: ServedFolder): void {
  server.registerTool(
    "vfs_game_data",
    {
      description:
        "The profile, the mounted archives from the highest priority to the lowest, and each skipped archive with its reason. Both lists are paged together.",
      inputSchema: PAGING,
      annotations: READ_ONLY,
    },
    async (paging) => {
      const game = await folder.game();
      const report = mountReport(game);
      const [mounted, skipped] = [pageOf(report.mounted, paging), pageOf(report.skipped, paging)];
      return resultOf({
        profile: report.profile,
        files: game.files.byKey.size,
        mounted: mounted.items,
        skipped: skipped.items,
        totalMounted: mounted.total,
        totalSkipped: skipped.total,
        nextOffset: mounted.nextOffset ?? skipped.nextOffset,
        notices: folder.notices.slice(0, MOST_NOTICES),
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
      const game = await folder.game();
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
        "Part of the winning copy of a path: Windows-1252 text, or base64 where the part holds a NUL byte.",
      inputSchema: {
        path: PATH,
        offset: z.number().int().min(0).default(0).describe("The first byte to give"),
        length: z.number().int().min(1).max(LONGEST_READ).default(USUAL_READ).describe("The most bytes"),
      },
      annotations: READ_ONLY,
    },
    async ({ path, offset, length }) => {
      const [copy] = requirePath(await folder.game(), path).copies;
      const { size } = copy.file;
      const [start, end] = [Math.min(offset, size), Math.min(offset + length, size)];
      const warnings: string[] = [];
      const onDoubt = oncePerFile((message) => warnings.push(message));
      const bytes = await contentsOf(copy.file, onDoubt).read(start, end - start);
      const body = bytes.includes(0)
        ? { base64: Buffer.from(bytes).toString("base64") }
        : { text: decodeText(bytes) };
      return resultOf({ ...fileReport(copy), ...body, nextOffset: end < size ? end : null, warnings });
    },
  );

  server.registerTool(
    "vfs_definitions",
    {
      description: "The winning definition of each unit, weapon and feature: its file, source and line.",
      inputSchema: {
        kind: z.enum(DEFINITION_KINDS).optional(),
        name: z.string().optional().describe("Any part of a name, in any case"),
        ...PAGING,
      },
      annotations: READ_ONLY,
    },
    async ({ kind, name = "", ...paging }) => {
      const { winners, unreadable, warnings } = await definitionReport(await folder.game(), folder.work);
      const { items, ...place } = pageOf(
        winners.filter(
          (each) => each.kind === (kind ?? each.kind) && foldCase(each.name).includes(foldCase(name)),
        ),
        paging,
      );
      const notices = [...unreadable, ...warnings].slice(0, MOST_NOTICES);
      return resultOf({ definitions: items, ...place, notices });
    },
  );
}
