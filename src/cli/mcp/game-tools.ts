import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { checkReport, findingsWithAdvice } from "../../engine/check/check-report.ts";
import { checkOf } from "../../engine/check/check.ts";
import { definitionReport, fullDefinition } from "../../engine/definitions/definition-reports.ts";
import { KIND, MAX_NOTICES, pageOf, PAGING, READ_ONLY, resultOf } from "./results.ts";
import { McpFolder } from "./game-folder.ts";

export function registerGameTools(server: McpServer, folder: McpFolder): void {
  server.registerTool(
    "vfs_definitions",
    {
      description:
        "The first listed definition of each unit, weapon and feature: its file, source and line, and whether the game loads it.",
      inputSchema: {
        kind: KIND.optional(),
        name: z.string().optional().describe("Any part of a code or a display name, in any case"),
        ...PAGING,
      },
      annotations: READ_ONLY,
    },
    async ({ kind, name, ...paging }) => {
      const { winners, unreadable, warnings } = await definitionReport(
        await folder.workspace(),
        { kind, name },
        folder.work,
      );
      const { items, ...place } = pageOf(winners, paging);
      return resultOf({
        definitions: items,
        ...place,
        notices: [...unreadable, ...warnings].slice(0, MAX_NOTICES),
      });
    },
  );

  server.registerTool(
    "vfs_definition",
    {
      description:
        "One unit, weapon or feature as the game gets it: its parsed fields, what uses it, and what a unit builds and is built by. Only usedBy is paged.",
      inputSchema: {
        name: z.string().describe("Its code, such as ARMCOM, or its display name"),
        kind: KIND.optional(),
        ...PAGING,
      },
      annotations: READ_ONLY,
    },
    async ({ kind, name, ...paging }) => {
      const definition = await fullDefinition(await folder.workspace(), { kind, name }, folder.work);
      const { items, ...place } = pageOf(definition.usedBy, paging);
      return resultOf({ ...definition, usedBy: items, ...place });
    },
  );

  server.registerTool(
    "vfs_check",
    {
      description: "What the game would skip, drop or exit on: errors, then warnings, then notes.",
      inputSchema: {
        verify: z
          .boolean()
          .optional()
          .describe("Also unpack every file that the game can read, to find damage"),
        query: z
          .string()
          .optional()
          .describe("Only findings that mention this, such as a unit's code or display name"),
        ...PAGING,
      },
      annotations: READ_ONLY,
    },
    async ({ verify, query, ...paging }) => {
      const result = await checkOf(await folder.workspace(), { verify }, folder.work);
      const { counts, findings } = findingsWithAdvice(result, query);
      const { items, ...place } = pageOf(findings, paging);
      const { verdict, limits } = checkReport(result);
      return resultOf({
        verdict: verdict.join(" "),
        counts,
        findings: items,
        ...place,
        notices: [...limits, ...folder.notices].slice(0, MAX_NOTICES),
      });
    },
  );
}
