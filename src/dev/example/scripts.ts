// The example's unit scripts, each for one of its shapes.
import assert from "node:assert/strict";
import type { Bytes } from "../../bytes/source.ts";
import { compileBos } from "../../formats/bos/compile.ts";

const HEAD = `#include "exptype.h"

#define SIG_AIM 2
#define SIG_MOVE 4`;

const script = (head: string, ...lines: string[]): string =>
  `${head}\n{\n${lines.map((line) => `\t${line}\n`).join("")}}`;
const turn = (piece: string, axis: string, to: string | number, speed: number): string =>
  `turn ${piece} to ${axis}-axis ${typeof to === "number" ? `<${to}>` : to} speed <${speed}>;`;

/** `turret` turns to the heading, and each of `barrels` to the pitch. The guns take turns. */
function weapon(guns: string[], turret?: string, barrels = guns): string[] {
  const inTurn = (lines: (gun: string) => string): string[] =>
    guns.length === 1
      ? [lines(guns[0])]
      : guns.map((gun, index) => `if (next_gun == ${index}) { ${lines(gun)} }`);
  const recoil = (gun: string): string =>
    `move ${gun} to z-axis [-1.5] now; move ${gun} to z-axis [0] speed [3];`;
  const firing = [
    script("QueryPrimary(piecenum)", ...inTurn((gun) => `piecenum = ${gun}flare;`)),
    script("FirePrimary()", ...inTurn(recoil), ...(guns.length > 1 ? ["next_gun = 1 - next_gun;"] : [])),
  ];
  if (!turret) return firing;
  return [
    script(
      "Restore()",
      "sleep 4000;",
      turn(turret, "y", 0, 60),
      ...barrels.map((each) => turn(each, "x", 0, 40)),
    ),
    script("AimFromPrimary(piecenum)", `piecenum = ${turret};`),
    script(
      "AimPrimary(heading, pitch)",
      "signal SIG_AIM;",
      "set-signal-mask SIG_AIM;",
      turn(turret, "y", "heading", 120),
      ...barrels.map((each) => turn(each, "x", "0 - pitch", 60)),
      `wait-for-turn ${turret} around y-axis;`,
      `wait-for-turn ${barrels[0]} around x-axis;`,
      "start-script Restore();",
      "return (1);",
    ),
    ...firing,
  ];
}

const HIT = script(
  "HitByWeapon(anglex, anglez)",
  turn("base", "x", "anglex * 3", 90),
  turn("base", "z", "anglez * 3", 90),
  "wait-for-turn base around x-axis;",
  "wait-for-turn base around z-axis;",
  turn("base", "x", 0, 30),
  turn("base", "z", 0, 30),
);

/** Turns a left and a right piece as each other's mirror. */
const spread = (head: string, piece: string, degrees: number): string =>
  script(head, turn(`l${piece}`, "z", -degrees, 70), turn(`r${piece}`, "z", degrees, 70));

const WALKER = [
  script(
    "Stride(angle)",
    turn("lleg", "x", "angle", 110),
    turn("rleg", "x", "0 - angle", 110),
    "wait-for-turn lleg around x-axis;",
  ),
  script(
    "StartMoving()",
    "signal SIG_MOVE;",
    "set-signal-mask SIG_MOVE;",
    "while (TRUE)",
    "{",
    "\tcall-script Stride(<28>);",
    "\tcall-script Stride(<-28>);",
    "}",
  ),
  script("StopMoving()", "signal SIG_MOVE;", "call-script Stride(0);"),
  script(
    "StartBuilding(heading, pitch)",
    turn("torso", "y", "heading", 120),
    turn("larm", "x", -25, 60),
    "wait-for-turn torso around y-axis;",
    "set INBUILDSTANCE to 1;",
  ),
  script("StopBuilding()", "set INBUILDSTANCE to 0;", turn("torso", "y", 0, 60), turn("larm", "x", 0, 60)),
  script("QueryNanoPiece(piecenum)", "piecenum = lgunflare;"),
  ...weapon(["rgun"], "torso", ["rarm"]),
];

function scriptsFor(pieces: string[]): string[] {
  const guns = pieces.filter((name) => name.endsWith("gun"));
  if (pieces.includes("torso")) return WALKER;
  if (pieces.includes("turret")) return weapon(guns, "turret");
  if (pieces.includes("lwing"))
    return [spread("Activate()", "wing", 20), spread("Deactivate()", "wing", 0), ...weapon(guns)];
  return [
    spread("Create()", "petal", 75),
    spread("Activate()", "petal", 10),
    spread("Deactivate()", "petal", 75),
  ];
}

export function unitScript(pieces: string[]): { source: string; compiled: Bytes } {
  const scripts = scriptsFor(pieces);
  const falling = pieces.filter((name) => name !== "base" && !name.endsWith("flare"));
  const source = [
    HEAD,
    `piece ${pieces.join(", ")};${scripts.join().includes("next_gun") ? "\nstatic-var next_gun;" : ""}`,
    ...scripts,
    HIT,
    script("SweetSpot(piecenum)", "piecenum = base;"),
    script(
      "Killed(severity, corpsetype)",
      "corpsetype = 1;",
      "explode base type BITMAPONLY | BITMAP1;",
      "if (severity > 50)",
      "{",
      ...falling.map((name) => `\texplode ${name} type FALL | SMOKE;`),
      "}",
    ),
  ].join("\n\n");
  const { bytes, problems } = compileBos({ path: "example.bos", text: source });
  assert(bytes && problems.length === 0, problems.at(0)?.message);
  return { source: `${source}\n`, compiled: bytes };
}
