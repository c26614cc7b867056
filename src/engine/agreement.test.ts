// Definitions, the unit page and Check tell one story, and it is that of a plain model of the game's loader.
import fc from "fast-check";
import { expect, test } from "vitest";
import { workspaceOf, type Contents } from "../dev/testing/game-folders.ts";
import { COPYRIGHT, fbi, section } from "../dev/testing/made-games.ts";
import { INLINE_WORK as WORK } from "../formats/hapi/runner.ts";
import { checkOf } from "./check/check.ts";
import { definitionReport } from "./definitions/definition-reports.ts";
import { definitionDetails } from "./definitions/definitions.ts";
import { tableRows } from "./table/table.ts";
import { unitDetails } from "./definitions/unit-details.ts";

/** In the order that the game lists them. */
const SOURCES = ["(loose)", "a.ufo", "b.ufo", "totala1.hpi", "z.hpi"];
const [UNITS, WEAPONS] = [
  ["U1", "U2", "U3"],
  ["W1", "W2", "W3"],
];

const source = fc.constantFrom(...SOURCES);
const unitFiles = fc.record({
  source,
  name: fc.constantFrom(...UNITS),
  file: fc.option(fc.constantFrom(...UNITS, "other"), { freq: 2, nil: undefined }),
  fault: fc.constantFrom("", "", "", "", "copyright", "version", "no section"),
  weapon: fc.constantFrom(...WEAPONS),
});
const weaponFiles = fc.record({
  source,
  file: fc.constantFrom("a", "b", "c"),
  sections: fc.array(
    fc.record({ name: fc.constantFrom(...WEAPONS), id: fc.constantFrom(1, 2, 3, 4, undefined) }),
    { minLength: 1, maxLength: 2 },
  ),
});
const games = fc.tuple(fc.array(unitFiles, { maxLength: 6 }), fc.array(weaponFiles, { maxLength: 5 }));

/** One file for each source and path, in the game's order. `mark` tells it from all others. */
function listed<T extends { source: string }>(all: T[], pathOf: (file: T) => string) {
  const files = [
    ...new Map(
      all.map((each, index) => [
        each.source + pathOf(each),
        { ...each, path: pathOf(each), mark: index + 1 },
      ]),
    ).values(),
  ];
  return files.sort(
    (a, b) =>
      SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source) ||
      (a.path.toUpperCase() < b.path.toUpperCase() ? -1 : 1),
  );
}

function readByGame<T extends { source: string; path: string }>(files: T[]) {
  return files.filter(
    (file) => files.find(({ path }) => path === file.path) === file && file.source !== "(loose)",
  );
}

test("they never disagree on a generated install", async () => {
  await fc.assert(
    fc.asyncProperty(games, async ([allUnits, allWeapons]) => {
      const units = listed(allUnits, ({ file, name }) => `units/${file ?? name}.fbi`);
      const weapons = listed(allWeapons, ({ file }) => `weapons/${file}.tdf`);
      const spec: Record<string, Contents> = Object.fromEntries(
        SOURCES.map((name) => [name, { "read.me": name }]),
      );
      for (const { source, path, name, fault, weapon, mark } of units) {
        const fields = {
          MaxDamage: mark,
          Weapon1: weapon,
          Version: fault === "version" ? 9 : 1,
          Copyright: fault === "copyright" ? "Me" : COPYRIGHT,
        };
        spec[source][path] = fault === "no section" ? "[OTHER]{}" : fbi(name, fields);
      }
      for (const { source, path, sections, mark } of weapons)
        spec[source][path] = sections
          .map(({ name, id }, index) => section(name, { ID: id, range: mark * 10 + index }))
          .join("");
      const { "(loose)": loose, ...archives } = spec;
      const workspace = await workspaceOf({ ...loose, ...archives });

      const slots: ({ name: string; mark: number } | undefined)[] = [];
      for (const { sections, mark } of readByGame(weapons))
        for (const [index, { name, id }] of sections.entries())
          if (id) slots[id] = { name, mark: mark * 10 + index };
      const read = readByGame(units);
      const stop = read.findIndex(({ fault }) => fault === "no section");
      const records = read.slice(0, stop < 0 ? undefined : stop).filter(({ fault }) => !fault);
      const markOf = (name: string) =>
        WEAPONS.includes(name)
          ? slots.find((slot) => slot?.name === name)?.mark
          : read.find(
              (file) =>
                file.path === `units/${name}.fbi` &&
                file.name === name &&
                file.fault !== "no section" &&
                records.some((record) => record.name === name),
            )?.mark;

      const { findings } = await checkOf(workspace, {}, WORK);
      for (const { kind, name, loads, why, replacedBy, path } of (await definitionReport(workspace, {}, WORK))
        .winners) {
        const mark = markOf(name);
        const { all, fields } = await definitionDetails(workspace, { kind, name }, WORK);
        expect(loads || replacedBy !== null).toBe(mark !== undefined);
        expect(why === null).toBe(loads);
        const rows = await tableRows(workspace, { kind, filter: "" }, WORK);
        expect(rows.find((row) => row.name === name)?.status).toBe(
          loads ? "loads" : mark ? "replaced" : "not loaded",
        );
        expect([all[0].loads, all.filter((each) => each.loads).length]).toEqual([loads, mark ? 1 : 0]);
        if (mark)
          expect(fields).toContainEqual({
            key: kind === "unit" ? "MaxDamage" : "range",
            value: String(mark),
          });

        const mentions = findings.filter(
          ({ message, details, places }) =>
            [message, ...details].join().includes(name) || places.some(({ copy }) => copy.file.path === path),
        );
        if (!loads) expect(mentions).not.toEqual([]);
        const isCalledLost = findings.some(({ message, details }) =>
          [message, ...details].some(
            (text) => text.includes(`${name} never appears`) || text.includes(`${name} is listed after`),
          ),
        );
        if (isCalledLost) expect(mark).toBeUndefined();
        if (kind !== "unit" || !mark) continue;

        const { values, parts } = await unitDetails(workspace, { name }, WORK);
        const [gun] = parts.get("weapon")!;
        expect([values.get("maxdamage"), gun.values?.get("range")]).toEqual([
          String(mark),
          markOf(gun.name)?.toString(),
        ]);
        if (!gun.values)
          expect(findings.flatMap(({ message, details }) => [message, ...details]).join()).toContain(
            gun.name,
          );
        // Check also speaks for the other files that have this UnitName.
        else if (
          records.every((record) => record.name !== name || record.weapon === gun.name) &&
          read.filter((file) => file.name === name).length === 1
        )
          expect(findings.map(({ message }) => message).join("\n")).not.toMatch(
            new RegExp(`${name}[^.:]* (is|are) left without`),
          );
      }
    }),
    { seed: 1997, numRuns: 600 },
  );
});
