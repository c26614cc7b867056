import { expect, test } from "vitest";
import { sumOf } from "../../collections/collections.ts";
import { checkFolder } from "../../dev/testing/checking.ts";
import { casesOf } from "../repeats.ts";
import { fbi, section, withBase } from "../../dev/testing/made-games.ts";

const COUNT = 1000;
const numbers = Array.from({ length: COUNT }, (_, index) => index + 2);

test.each([
  ["no ID", () => section("GUN", {})],
  ["an ID that another takes", (ID: number) => section("GUN", { ID }) + section(`OTHER${ID}`, { ID })],
])(
  "a weapon that 1,000 units have, defined 1,000 times with %s, is told in proportion",
  async (_, define) => {
    const units = Object.fromEntries(
      numbers.map((id) => [`units/U${id}.fbi`, fbi(`U${id}`, { Weapon1: "GUN" })]),
    );
    const { findings } = await checkFolder(
      withBase({ "m.ufo": { ...units, "weapons/all.tdf": numbers.map(define).join("") } }),
    );
    const own = casesOf(findings).filter(({ message }) =>
      message.includes("U10, U100, U1000 and 997 more are left without"),
    );
    expect(own).toHaveLength(COUNT);
    expect(sumOf(own, ({ details }) => details.length)).toBeLessThanOrEqual(201 * COUNT);
  },
);
