import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const PROJECT = join(import.meta.dirname, "../..");
const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync(join(PROJECT, "docs"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".md"))
    .map((path) => join("docs", path)),
];

const withoutCodeBlocks = (page: string) =>
  readFileSync(join(PROJECT, page), "utf8").replace(/```[^]*?```/g, "");

/** As GitHub makes them from the headings. */
function anchorsOf(page: string) {
  return Array.from(withoutCodeBlocks(page).matchAll(/^#+ (.+)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function relativeLinksOf(page: string) {
  const prose = withoutCodeBlocks(page).replace(/`[^`]*`/g, "");
  return Array.from(prose.matchAll(/\]\(([^)\s]+)\)/g), ([, link]) => link).filter(
    (link) => !/^\w+:/.test(link),
  );
}

function resolves(page: string, link: string) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(PROJECT, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test.each(PAGES)("every link and anchor in %s resolves", (page) => {
  expect(relativeLinksOf(page).filter((link) => !resolves(page, link))).toEqual([]);
});
