import type { IndexedPicture } from "../../../formats/picture.ts";
import { shade, type Ramp } from "./colours.ts";
import { draw, grain } from "./drawing.ts";

const SIDE = 32;

/** A bevelled plate around a pattern. */
function plate(
  ramp: Ramp,
  brightness: number,
  pattern?: (x: number, y: number) => number | false,
): IndexedPicture {
  return draw(SIDE, SIDE, (x, y) => {
    if (x === 0 || y === 0) return shade(ramp, brightness + 0.18);
    if (x === SIDE - 1 || y === SIDE - 1) return shade(ramp, brightness - 0.22);
    return pattern?.(x, y) || shade(ramp, brightness + (grain(x >> 2, y) - 0.5) * 0.05 - y / 400);
  });
}

const fromCentre = (along: number): number => Math.abs(along - (SIDE - 1) / 2);
const inset = (x: number, y: number, margin: number): boolean =>
  Math.max(fromCentre(x), fromCentre(y)) < SIDE / 2 - margin;

export const TEXTURES = {
  armour: plate(
    "steel",
    0.74,
    (x, y) => fromCentre(x) === 12.5 && fromCentre(y) === 12.5 && shade("steel", 0.35),
  ),
  gunmetal: plate("steel", 0.36),
  vent: plate("steel", 0.6, (x, y) => inset(x, y, 5) && shade("steel", 0.08 + (y % 4) * 0.14)),
  tread: plate("steel", 0.2, (_, y) => shade("steel", y % 4 < 2 ? 0.12 : 0.34)),
  wheels: plate("steel", 0.16, (x, y) => {
    const reach = Math.hypot(((x % 8) - 3.5) / 3.6, fromCentre(y) / 11);
    return reach < 1 && shade("steel", reach < 0.45 ? 0.7 : 0.42);
  }),
  hazard: plate("gold", 0.58, (x, y) => (x + y) % 16 < 8 && shade("steel", 0.12)),
  visor: plate("steel", 0.3, (x, y) => inset(x, y, 4) && shade("glow", 0.9 - fromCentre(y) / 22)),
  solar: plate("steel", 0.75, (x, y) => x % 8 > 0 && y % 8 > 0 && shade("blue", 0.48 - (x + y) / 220)),
  scorched: plate("rock", 0.3, (x, y) => grain(x >> 1, y >> 1) > 0.8 && shade("rock", 0.14)),
};

const TEAMS: Ramp[] = ["blue", "red", "snow", "green", "sea", "violet", "gold", "steel", "glow", "fire"];

/** One frame for each player. */
export const LOGOS = {
  teampaint: TEAMS.map((team) => plate(team, 0.56)),
  teambadge: TEAMS.map((team) =>
    plate(team, 0.56, (x, y) => {
      const diamond = fromCentre(x) + fromCentre(y);
      return (diamond < 4 || (diamond > 8 && diamond < 12)) && shade("snow", 0.95);
    }),
  ),
};

export type TextureName = keyof typeof TEXTURES | keyof typeof LOGOS;

export function textureFor(name: string, player: number): IndexedPicture {
  return name in LOGOS ? LOGOS[name as keyof typeof LOGOS][player] : TEXTURES[name as keyof typeof TEXTURES];
}
