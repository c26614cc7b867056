import { expect, test } from "vitest";
import { cobOf } from "../../dev/testing/asset-files.ts";
import { parseCob } from "../../formats/cob/cob.ts";
import { placePoint, type Skeleton } from "./pose.ts";
import { UnitSimulation, USUAL_AIM, type UnitTraits } from "./unit-simulation.ts";

const SKELETON: Skeleton = [
  { name: "Base", parent: -1, offset: [0, 0, 0] },
  { name: "gun", parent: 0, offset: [0, 2, 10] },
];

function unitOf(text: string, traits?: UnitTraits) {
  return new UnitSimulation(parseCob(cobOf(`piece base, gun;\n${text}`)), SKELETON, traits);
}

/** The base's motion on the Y axis, after each tick. */
function trace(create: string, part: "position" | "angle", ticks: number, others = "") {
  const { machine } = unitOf(`Create() { ${create} } ${others}`);
  return Array.from({ length: ticks }, () => (machine.tick(), machine.pieces[0].axes[1][part]));
}

const at = (value: number | string) => `move base to y-axis ${value} now;`;

test.each([
  [
    "a move steps a thirtieth, cut, and stops on its target",
    "move base to y-axis 7 speed -100;",
    [3, 6, 7, 7],
  ],
  [
    "too low a speed neither moves nor waits",
    `move base to y-axis 7 speed 29; wait-for-move base along y-axis; ${at(1)}`,
    [1, 1],
  ],
  [
    "a wait ends once the axis has stopped",
    `move base to y-axis 4 speed 60; wait-for-move base along y-axis; ${at(9)}`,
    [2, 4, 9],
  ],
  ["now cancels a move", `move base to y-axis 9 speed 30; sleep 67; ${at(0)}`, [1, 0, 0]],
  ["a sleep is cut to ticks, and is at least one", `sleep 0; ${at(1)} sleep 99; ${at(2)}`, [1, 1, 2]],
  ["values wrap, and division is cut", at("(2147483647 + 2) / 2147483647 * 7 / 2"), [-3]],
])("%s", (_, create, positions) => {
  expect(trace(create, "position", positions.length)).toEqual(positions);
});

test.each([
  ["a turn goes the short way", "turn base to y-axis 65530 speed 120;", [65_532, 65_530, 65_530]],
  ["a spin speeds up every tick", "spin base around y-axis speed 150 accelerate 60;", [2, 6, 11, 16]],
  [
    "a spin slows down likewise",
    "spin base around y-axis speed 150; sleep 67; stop-spin base around y-axis decelerate 60;",
    [5, 8, 9, 9],
  ],
  [
    "a turn takes over from a spin",
    "spin base around y-axis speed 150; sleep 67; turn base to y-axis 0 speed 90;",
    [5, 2, 0, 0],
  ],
])("%s", (_, create, angles) => {
  expect(trace(create, "angle", angles.length)).toEqual(angles);
});

test("a signal kills its sender too, children inherit masks, and a caller outlives its callee", () => {
  const child = `A() { sleep 34; ${at(5)} }`;
  expect(trace(`signal 1; ${at(1)}`, "position", 1)).toEqual([0]);
  expect(
    trace("set-signal-mask 2; start-script A(); set-signal-mask 4; signal 2;", "position", 3, child),
  ).toEqual([0, 0, 0]);
  expect(
    trace(`call-script B(); ${at(1)}`, "position", 2, `B() { set-signal-mask 2; signal 2; ${at(5)} }`),
  ).toEqual([0, 1]);
});

test("a script with no ending runs on into the next", () => {
  expect(trace("if (0) return 1;\n//@no-ending\n", "position", 1, `Next() { ${at(3)} }`)).toEqual([3]);
});

test.each([
  ["while (TRUE) {}", "Create was stopped: it ran 20,000 instructions without a sleep"],
  ["sleep 1 / 0;", "Create was stopped: it divided by zero"],
  ["call-script Create();", "all 8 of the unit's threads were busy"],
  ["} A() asm { hide 9;", "there is no piece number 9"],
  ["} A() asm { word 5;", "A was stopped: it met an unknown instruction"],
  ["} A() asm { top: push 1; jump top;", "it put too many values on its stack"],
  ["} A() asm { jump -4;", "it ran outside the code"],
])("%s ends with a message, and the rest goes on", (create, message) => {
  const unit = unitOf(`Create() { spin gun around y-axis speed 30; start-script A(); ${create} }`);
  unit.settle(40);
  expect([...unit.messages].join()).toContain(message);
  expect(unit.machine.pieces[1].axes[1].angle).toBe(40);
});

test("X moves and Z turns are negated, and Z applies before X and Y", () => {
  const placed = (create: string) =>
    placePoint(SKELETON, unitOf(`Create() { ${create} }`).poseAt, 1, [0, 0, 0]).map(
      (each) => Math.round(each) + 0,
    );
  expect(placed("move gun to x-axis [2] now;")).toEqual([-5, 2, 10]);
  expect(placed("turn base to y-axis <90> now;")).toEqual([10, 2, 0]);
  expect(placed("turn base to z-axis <90> now;")).toEqual([2, 0, 10]);
  expect(
    placed("turn base to z-axis <90> now; turn base to x-axis <90> now; turn base to y-axis <90> now;"),
  ).toEqual([0, -10, -2]);
});

test("a script reads where its pieces are", () => {
  const read = (value: string) => trace(`turn base to y-axis <-90> now; ${at(value)}`, "position", 1)[0];
  expect(
    [
      "get PIECE_Y(gun)",
      "get XZ_HYPOT(get PIECE_XZ(gun))",
      "get XZ_ATAN(get PIECE_XZ(gun))",
      "get ATAN(1, 1)",
      "get HYPOT(3, 4)",
    ].map(read),
  ).toEqual([2 * 65_536, 10 * 65_536, 16_384, 8192, 5]);
});

test("a weapon fires from its muzzle once it is aimed, and not where aiming fails", () => {
  const rest = "QueryPrimary(p) { p = gun; } FirePrimary() { hide base; }";
  const [ready, failing] = [1, 0].map((result) =>
    unitOf(`AimPrimary() { sleep 100; return ${result}; } ${rest}`),
  );
  const flashes = new Set<number>();
  for (const unit of [ready, failing]) unit.aim(0, USUAL_AIM, true);
  ready.settle(99, () => ready.flashes.forEach((_, piece) => flashes.add(piece)));
  failing.settle(99);
  expect([[...flashes], ready.poseAt(0).isHidden, ready.poseAt(1).isHidden, ready.idleTicks]).toEqual([
    [1],
    true,
    false,
    Infinity,
  ]);
  expect([failing.poseAt(0).isHidden, [...failing.messages]]).toEqual([
    false,
    [expect.stringContaining("did not return 1")],
  ]);
});

test("what a unit can do follows from its callbacks, in their exact case", () => {
  expect(unitOf("Activate() {} startmoving() {} FireSecondary() {} Killed() {}").abilities).toEqual({
    ...{ move: false, activate: true, build: false, hit: false, die: true },
    weapons: [{ slot: 1, canAim: false }],
  });
});
