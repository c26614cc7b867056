// Keeps docs/performance.md current: the paragraph after each `<!-- bench: NAME -->` is written from here.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { verdictOf, type Figure } from "./figures.ts";

const PAGE = join(import.meta.dirname, "../../../docs/performance.md");

export function recordFigures(section: string, figures: Figure[]): Promise<void> {
  const rows = [
    ["Figure", "Median", "Range", "Target"],
    ["---", "--:", "---", "---"],
    ...figures.map((figure) => [figure.name, figure.median, figure.range, verdictOf(figure)]),
  ];
  return recordParagraph(section, rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
}

export async function recordParagraph(name: string, text: string): Promise<void> {
  const paragraphs = readFileSync(PAGE, "utf8").trimEnd().split("\n\n");
  const marker = paragraphs.indexOf(`<!-- bench: ${name} -->`);
  assert(marker >= 0, `${PAGE} has no place for "${name}"`);
  paragraphs[marker + 1] = text;
  writeFileSync(
    PAGE,
    await format(paragraphs.join("\n\n"), { ...(await resolveConfig(PAGE)), filepath: PAGE }),
  );
}
