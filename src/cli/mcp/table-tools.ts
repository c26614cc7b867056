import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { compareSides, diffRecord } from "../../compare/compare-sides.ts";
import { isFingerprint, readFingerprint } from "../../compare/fingerprint.ts";
import type { Side } from "../../compare/sides.ts";
import { tableReport } from "../../engine/table/table-report.ts";
import { DEFINITION_KINDS } from "../../game/definition-files.ts";
import { mountGame } from "../../layering/mount-game.ts";
import { columnsOf, readDefinitionTable, requireColumn, sortRows } from "../../table/table.ts";
import { MAX_NOTICES, pageOf, PAGING, READ_ONLY, resultOf } from "./results.ts";
import { ServedFolder } from "./game-folder.ts";

const SIDE = 'An archive or a fingerprint inside the folder, or "." for the folder itself';

export function registerTableTools(server: McpServer, folder: ServedFolder): void {
  server.registerTool(
    "vfs_table",
    {
      description:
        "Units, weapons or features as a table, with values as they are written in the definition that the game uses.",
      inputSchema: {
        kind: z.enum(DEFINITION_KINDS).default("unit"),
        where: z
          .array(z.string())
          .optional()
          .describe(
            "Conditions that must all hold: canfly=1, MaxDamage>2000, Category~KBOT, kind=aircraft, or plain text",
          ),
        columns: z
          .array(z.string())
          .optional()
          .describe(
            "Keys such as MaxDamage or DAMAGE.default, or kind, speed, dps, range, healthPerMetal, builders. By default, a few of each",
          ),
        sort: z.string().optional().describe("The column to sort by"),
        descending: z.boolean().default(false),
        ...PAGING,
      },
      annotations: READ_ONLY,
    },
    async ({ kind, where, columns, sort, descending, ...paging }) => {
      const workspace = await folder.workspace();
      const table = await readDefinitionTable(workspace.game, kind, folder.work);
      const ids = columns ?? columnsOf(table).map(({ id }) => id);
      const { rows, recordOf, unreadable } = await tableReport(
        workspace,
        { kind, where, columns: ids },
        folder.work,
      );
      const column = sort === undefined ? undefined : requireColumn(table, sort).id;
      const { items, ...place } = pageOf(sortRows(table, rows, { column, descending }), paging);
      return resultOf({ rows: items.map(recordOf), ...place, notices: unreadable.slice(0, MAX_NOTICES) });
    },
  );

  server.registerTool(
    "vfs_diff",
    {
      description:
        "What differs between two sides: files, the fields of definitions, and what a multiplayer lobby would make of it. Every list is paged alike.",
      inputSchema: {
        a: z.string().describe(SIDE),
        b: z.string().describe(SIDE),
        patch: z
          .boolean()
          .default(false)
          .describe("b holds only what it adds and replaces, so the rest of a stays"),
        ...PAGING,
      },
      annotations: READ_ONLY,
    },
    async ({ a, b, patch, ...paging }) => {
      const diff = await compareSides(await sideAt(folder, a), await sideAt(folder, b), patch, folder.work);
      const { files, definitions, multiplayer, notices } = diffRecord(diff);
      const totals: Record<string, number> = {};
      function paged<T>(name: string, all: T[]): T[] {
        totals[name] = all.length;
        return pageOf(all, paging).items;
      }
      const { units, maps, unnoticed, basis } = multiplayer;
      const lists = {
        files: Object.fromEntries(Object.entries(files).map(([name, paths]) => [name, paged(name, paths)])),
        definitions: paged("definitions", definitions),
        multiplayer: {
          units: paged("units", units),
          maps: paged("maps", maps),
          unnoticed: {
            definitions: paged("unnoticedDefinitions", unnoticed.definitions),
            files: paged("unnoticedFiles", unnoticed.files),
          },
          basis,
        },
      };
      const end = paging.offset + paging.limit;
      return resultOf({
        ...lists,
        totals,
        nextOffset: Object.values(totals).some((total) => total > end) ? end : null,
        notices: notices.slice(0, MAX_NOTICES),
      });
    },
  );
}

async function sideAt(folder: ServedFolder, path: string): Promise<Side> {
  const { game } = await folder.workspace();
  if (["", ".", "./"].includes(path)) return { label: "the folder", game };
  const file = folder.file(path);
  if (await isFingerprint(file))
    return { label: file.path, fingerprint: await readFingerprint(file.path, file.source) };
  const source = await folder.archive(path);
  if (source.inspection.error) throw source.inspection.error;
  return { label: file.path, game: mountGame([source], { ...game.settings, profile: game.profile }) };
}
