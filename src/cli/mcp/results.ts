import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { DefinitionKind } from "../../game/definition-files.ts";
import { jsonOf } from "../output.ts";

export const READ_ONLY = { readOnlyHint: true, openWorldHint: false };

export const PATTERN = z.string().optional().describe("A glob; one with no slash matches names at any depth");
export const MAX_NOTICES = 20;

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

/** As text too, for clients that know no structured content. */
export function resultOf(value: object): CallToolResult {
  return { content: [{ type: "text", text: jsonOf(value) }], structuredContent: { ...value } };
}

export const KIND = z.enum(["unit", "weapon", "feature"] satisfies DefinitionKind[]);
