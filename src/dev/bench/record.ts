// Keeps docs/performance.md current: the paragraph after each `<!-- bench: NAME -->` is written from here.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { verdictOf, type Figure } from "./figures.ts";

const PAGE = join(import.meta.dirname, "../../../docs/performance.md");

/** The page also gets every figure that misses its target. */
const HEADLINES = [
  /^(Verify|Pack) \w+, (command|app): speed/,
  /^Pack \w+(, smallest)?: (size|time)/,
  /^(verify|pack) 1.1 GB.*peak memory$/,
  /^Gzipped script up to/,
  /^Drop (30 archives, 30,000 files|2,000 archives, 300,000 files|20,000 loose files)(: time ÷ bare|: longest task)?$/,
  /^Drop a zip of .*\.ufo$/,
  /^(Open a folder|Select a file|Search keystroke)/,
  /^(Change the draft|Switch an archive)[^:]*$/,
  /^Open an archive of/,
  /^Export 1.1 GB(: peak heap and buffers|, private window: whole browser's rise)?$/,
  /^Play frames.*whole browser/,
  /^Check 5,000 units(, command|, app|, again after one edit|: longest task of planning the fix)$/,
  /served ÷ dropped$/,
  /^(Open the table|Sort it|Filter it|Edit every row: apply)/,
];

/** `sections` has all of one run's figures. */
export async function recordRun(machine: string, sections: Map<string, Figure[]>): Promise<void> {
  const rows = [...sections].flatMap(([section, figures]) =>
    figures
      .filter(({ name, isMissed }) => isMissed || HEADLINES.some((headline) => headline.test(name)))
      .map((figure) => [`\`${section}\``, figure.name, figure.median, figure.range, verdictOf(figure)]),
  );
  const table = [
    ["Section", "Figure", "Median", "Range", "Target"],
    ["---", "---", "--:", "---", "---"],
    ...rows,
  ];
  const texts = { machine, figures: table.map((cells) => `| ${cells.join(" | ")} |`).join("\n") };

  const paragraphs = readFileSync(PAGE, "utf8").trimEnd().split("\n\n");
  for (const [name, text] of Object.entries(texts)) {
    const marker = paragraphs.indexOf(`<!-- bench: ${name} -->`);
    assert(marker >= 0, `${PAGE} has no place for "${name}"`);
    paragraphs[marker + 1] = text;
  }
  writeFileSync(
    PAGE,
    await format(paragraphs.join("\n\n"), { ...(await resolveConfig(PAGE)), filepath: PAGE }),
  );
}
