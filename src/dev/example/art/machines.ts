// The units' shapes, in pixels: Y is up and the nose points to -Z.
import type { Vector } from "../../../formats/3do/model.ts";
import { bothSides, box, drum, type Part } from "./solids.ts";

function base(solids: Part["solids"], parts: Part[] = []): Part {
  return { name: "base", at: [0, 0, 0], solids, parts };
}

function gun(name: string, at: Vector, length: number): Part {
  const solids = [
    box([0, -1.6, -2], [3.6, 3.2, 5], "armour"),
    box([0, -0.8, -length / 2], [1.6, 1.6, length], "gunmetal"),
    box([0, -1.2, -length], [2.4, 2.4, 3], "gunmetal", { front: "visor" }),
  ];
  return { name, at, solids, parts: [{ name: `${name}flare`, at: [0, 0, -length - 2], solids: [] }] };
}

export function walker(): Part {
  const legs = bothSides<Part>((side, letter) => ({
    name: `${letter}leg`,
    at: [side * 5, 18, 0],
    solids: [
      box([side, -8, -1.5], [4, 9, 5], "gunmetal", { lean: [-side, 1.5] }),
      box([side, -15, 0], [6.5, 8, 7], "armour", { taper: 0.8, lean: [0, -1.5], front: "teampaint" }),
      box([side, -18, -1.5], [7.5, 3, 12], "gunmetal", { taper: 0.75, front: "hazard" }),
    ],
  }));
  const arms = bothSides<Part>((side, letter) => ({
    name: `${letter}arm`,
    at: [side * 12, 10, 0],
    solids: [
      box([0, -2, 0], [8, 6, 9], "teampaint", { taper: 0.7, top: "teambadge" }),
      box([0, -8, 0], [3.5, 6, 4], "gunmetal"),
      box([0, -11, -2], [5.5, 5, 10], "armour"),
    ],
    parts: [gun(`${letter}gun`, [0, -8.5, -5], side < 0 ? 10 : 5)],
  }));
  const head = [box([0, 0, 0], [7, 5, 7], "armour", { taper: 0.75, front: "visor" })];
  const torso: Part = {
    name: "torso",
    at: [0, 21, 0],
    solids: [
      box([0, 0, 0], [11, 12, 8], "armour", { taper: 1.5, front: "teambadge" }),
      box([0, 3, 7], [11, 11, 5], "vent"),
      ...bothSides((side) => drum([side * 3.5, 14, 7], [3, 5, 3], "hazard")),
    ],
    parts: [{ name: "head", at: [0, 12, -1], solids: head }, ...arms],
  };
  return base([box([0, 16, 0], [9, 5, 7], "vent")], [torso, ...legs]);
}

export function tank(heavy: boolean): Part {
  const [width, length] = heavy ? [20, 40] : [15, 30];
  const turret: Part = {
    name: "turret",
    at: [0, 9, 1],
    solids: [
      drum([0, 0, 0], [width - 3, 1.5, width - 3], "gunmetal"),
      box([0, 1.5, 0], [width - 1, 5, width], "teampaint", { taper: 0.7, lean: [0, 1], top: "teambadge" }),
      box([4, 5, 5], [0.4, 8, 0.4], "gunmetal"),
    ],
    parts: heavy
      ? bothSides((side, letter) => gun(`${letter}gun`, [side * 3, 4, -7], 20))
      : [gun("gun", [0, 4, -5], 16)],
  };
  const tracks = bothSides((side) => {
    const x = side * (width / 2 + 2.5);
    return [
      box([x, 0, 0], [5, 5.5, length * 0.88], "wheels", { taper: 1.14, front: "tread", top: "tread" }),
      box([x, 5.5, 1], [6.5, 1.5, length * 0.8], "armour", { taper: 0.92, front: "hazard" }),
    ];
  });
  const hull = box([0, 2, 0], [width + 2, 7, length], "armour", { taper: 0.75, lean: [0, 2], front: "vent" });
  return base([hull, ...tracks.flat()], [turret]);
}

export function tower(): Part {
  const turret: Part = {
    name: "turret",
    at: [0, 26, 0],
    solids: [box([0, 0, 0], [14, 9, 14], "teampaint", { taper: 0.75, top: "teambadge", front: "visor" })],
    parts: bothSides((side, letter) => gun(`${letter}gun`, [side * 7.5, 4, 0], 16)),
  };
  const column = [
    drum([0, 0, 0], [30, 3, 30], "hazard", 0.92),
    drum([0, 3, 0], [22, 7, 22], "vent", 0.65),
    drum([0, 10, 0], [12, 13, 12], "armour", 0.75),
    drum([0, 23, 0], [10, 3, 10], "visor", 1.4),
  ];
  return base(column, [turret]);
}

export function flyer(span: number): Part {
  const wings = bothSides<Part>((side, letter) => ({
    name: `${letter}wing`,
    at: [side * 3, 7, 2],
    solids: [
      box([(side * span) / 2, 0, 0], [span, 1.2, 9], "teampaint", { taper: 0.9, top: "teambadge" }),
      box([side * span, -1.5, 0], [4.5, 4.5, 13], "armour", { front: "visor" }),
      box([side * 0.5, 2, 10], [1, 7, 6], "hazard", { taper: 0.5, lean: [side * 3, 3] }),
    ],
  }));
  const body = [
    box([0, 5, 0], [8, 5, 30], "armour", { taper: 0.7, lean: [0, 3] }),
    box([0, 9, -3], [5, 3.5, 11], "visor", { taper: 0.55, lean: [0, 1] }),
  ];
  return base(body, [...wings, gun("gun", [0, 5, -11], 8)]);
}

export function collector(): Part {
  const petals = bothSides<Part>((side, letter) => ({
    name: `${letter}petal`,
    at: [side * 5, 9, 0],
    solids: [-8, 8].map((z) => box([side * 9, 0, z], [17, 1, 15], "gunmetal", { top: "solar" })),
  }));
  const stem = [
    box([0, 0, 0], [24, 4, 24], "hazard", { taper: 0.85, top: "armour" }),
    box([0, 4, 0], [11, 9, 16], "teampaint", { taper: 0.8, front: "teambadge", top: "vent" }),
    drum([0, 13, 0], [6, 9, 6], "visor", 0.4),
  ];
  return base(stem, petals);
}

export function wreck(): Part {
  return base([
    box([0, 0, 0], [22, 5, 26], "scorched", { taper: 0.7, lean: [2, 1] }),
    box([-4, 3, 4], [9, 7, 9], "scorched", { taper: 0.6, lean: [-4, 2] }),
    box([13, 0, -4], [5, 4, 17], "tread", { lean: [2, 0] }),
    box([3, 4, -5], [1.6, 9, 1.6], "gunmetal", { lean: [3, -7] }),
  ]);
}

export function shell(): Part {
  return base([box([0, 0, 0], [2, 2, 7], "gunmetal", { front: "hazard" })]);
}
