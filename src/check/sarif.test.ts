import { expect, test } from "vitest";
import { checkFolder } from "../dev/testing/checking.ts";
import { weapon, withBase } from "../dev/testing/made-games.ts";
import { reportAsSarif } from "./sarif.ts";

test("every text doubles its braces", async () => {
  const result = await checkFolder(
    withBase({ "{0}.ufo": { ...weapon("{1}"), "weapons/a.tdf": "[A]{ID=9;}}[B]{ID=8;}" } }),
  );
  const texts: string[] = [];
  JSON.stringify(
    reportAsSarif(result, { name: "tool", version: "1" }, () => undefined),
    (key, value: unknown) => (key === "text" ? texts.push(value as string) : value),
  );
  expect(texts).toContain("{{0}}.ufo");
  expect(texts.join()).toContain('"}}" closes no section');
  expect(texts.join().replace(/\{\{|\}\}/g, "")).not.toMatch(/[{}]/);
});
