import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import type { DefinitionKind } from "../../game/definition-files.ts";
import { jsonOf } from "../output.ts";

export const PATTERN = z.string().optional().describe("A glob; one with no slash matches names at any depth");
const MAX_NOTICES = 20;

export const PAGING = {
  offset: z.number().int().min(0).default(0).describe("How many items to skip"),
  limit: z.number().int().min(1).max(1000).default(200).describe("The most items to give"),
};

export interface Paging {
  offset: number;
  limit: number;
}

/** `nextOffset` is null on the last page. */
export function pageOf<T>(
  all: readonly T[],
  { offset, limit }: Paging,
): { items: T[]; total: number; nextOffset: number | null } {
  const end = offset + limit;
  return { items: all.slice(offset, end), total: all.length, nextOffset: end < all.length ? end : null };
}

/** Adds a read-only tool to the server. Only the first of an answer's `notices` are sent. */
export type AddTool = <Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  input: Shape,
  answer: (input: z.output<z.ZodObject<Shape>>) => Promise<object>,
) => void;

export function toolAdder(server: McpServer): AddTool {
  const annotations = { readOnlyHint: true, openWorldHint: false };
  return (name, description, inputSchema: z.ZodRawShape, answer) =>
    server.registerTool(name, { description, inputSchema, annotations }, async (input) => {
      const result: { notices?: string[] } = { ...(await answer(input as never)) };
      result.notices &&= result.notices.slice(0, MAX_NOTICES);
      // As text too, for clients that know no structured content.
      return { content: [{ type: "text", text: jsonOf(result) }], structuredContent: result };
    });
}

export const KIND = z.enum(["unit", "weapon", "feature"] satisfies DefinitionKind[]);
