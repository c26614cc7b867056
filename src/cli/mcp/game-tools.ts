import { z } from "zod";
import { checkReport, findingsWithAdvice } from "../../engine/check/check-report.ts";
import { checkOf } from "../../engine/check/check.ts";
import { definitionReport, fullDefinition } from "../../engine/definitions/definition-reports.ts";
import { KIND, pageOf, PAGING, type AddTool } from "./results.ts";
import { McpFolder } from "./game-folder.ts";

export function addGameTools(add: AddTool, folder: McpFolder): void {
  add(
    "vfs_definitions",
    "The first listed definition of each unit, weapon and feature: its file, source and line, and whether the game loads it.",
    {
      kind: KIND.optional(),
      name: z.string().optional().describe("Any part of a code or a display name, in any case"),
      ...PAGING,
    },
    async ({ kind, name, ...paging }) => {
      const workspace = await folder.workspace();
      const { winners, unreadable, warnings } = await definitionReport(
        workspace,
        { kind, name },
        folder.work,
      );
      const { items, ...place } = pageOf(winners, paging);
      return { definitions: items, ...place, notices: [...unreadable, ...warnings] };
    },
  );

  add(
    "vfs_definition",
    "One unit, weapon or feature as the game gets it: its parsed fields, what uses it, and what a unit builds and is built by. Only usedBy is paged.",
    {
      name: z.string().describe("Its code, such as ARMCOM, or its display name"),
      kind: KIND.optional(),
      ...PAGING,
    },
    async ({ kind, name, ...paging }) => {
      const definition = await fullDefinition(await folder.workspace(), { kind, name }, folder.work);
      const { items, ...place } = pageOf(definition.usedBy, paging);
      return { ...definition, usedBy: items, ...place };
    },
  );

  add(
    "vfs_check",
    "What the game would skip, drop or exit on: errors, then warnings, then notes.",
    {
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
    async ({ verify, query, ...paging }) => {
      const result = await checkOf(await folder.workspace(), { verify }, folder.work);
      const { counts, findings } = findingsWithAdvice(result, query);
      const { items, ...place } = pageOf(findings, paging);
      const { verdict, limits } = checkReport(result);
      return {
        verdict: verdict.join(" "),
        counts,
        findings: items,
        ...place,
        notices: [...limits, ...folder.notices],
      };
    },
  );
}
