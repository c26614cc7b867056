import { CLEAR, type EntryDraft, type FrameDraft } from "../../../formats/gaf/write-gaf.ts";
import type { IndexedPicture } from "../../../formats/picture.ts";
import { shade, type Ramp } from "./colours.ts";
import { clouds, dither, draw, grain } from "./drawing.ts";

/** A square frame, drawn by distances from the anchor at its centre. */
function centred(reach: number, indexAt: (x: number, y: number) => number): FrameDraft {
  const half = Math.ceil(reach);
  return { ...draw(half * 2, half * 2, (x, y) => indexAt(x - half, y - half)), anchorX: half, anchorY: half };
}

/** Each frame has two sub-frames: a shock wave, and a fireball over it. */
export function blast(): EntryDraft {
  const frames = Array.from({ length: 14 }, (_, frame): FrameDraft => {
    const age = (frame + 1) / 15;
    const [waveReach, fireReach] = [10 + 38 * age, 8 + 28 * Math.sqrt(age)];
    const wave = centred(waveReach, (x, y) => {
      const inside = waveReach - Math.hypot(x, y * 1.7);
      return inside > 0 && inside < 5 * (1 - age) ? shade("glow", 1 - inside / 8 - age / 3) : CLEAR;
    });
    const fire = centred(fireReach, (x, y) => {
      const billow = clouds((x * 3) / fireReach + 9, (y * 3) / fireReach + age * 2);
      const density = 0.8 - Math.hypot(x, y) / fireReach + billow * 0.4;
      if (density < 0 || billow < age * 1.3 - 1) return CLEAR;
      const heat = density * 1.3 + 0.6 - age * 1.25;
      return heat > 0.05 ? shade("fire", heat) : shade("rock", 0.3 + billow * 0.4);
    });
    return { width: 96, height: 96, anchorX: 48, anchorY: 48, subFrames: [wave, fire] };
  });
  return { name: "blast", frames };
}

export function splash(): EntryDraft {
  const frames = Array.from({ length: 10 }, (_, frame) => {
    const reach = 6 + frame * 3;
    return centred(reach, (x, y) => {
      const inside = reach - Math.hypot(x, y * 1.7);
      const isFoam = inside > 0 && inside % 9 < 3 && grain(x, y) > frame / 12;
      return isFoam ? shade("sea", 1 - inside / 50) : CLEAR;
    });
  });
  return { name: "splash", frames, ticks: 3 };
}

export function scenery(leaves: Ramp): EntryDraft[] {
  const pine = draw(28, 44, (x, y) => {
    const across = x - 13.5;
    const reach = y * 0.2 + (y % 9) * 0.65 + grain(x, y);
    if (y < 36 && Math.abs(across) < reach)
      return shade(leaves, 0.55 - across / 28 + (grain(y, x) - 0.5) * 0.25);
    if (y >= 36 && y < 41 && Math.abs(across) < 2) return shade("sand", 0.15);
    return Math.hypot((across - 3) / 10, (y - 40) / 3.5) < 1 && (x + y) % 2 ? shade("pine", 0.05) : CLEAR;
  });
  const boulder = centred(14, (x, y) => {
    const bump = clouds(x / 6 + 4, y / 6 + 4);
    return Math.hypot(x, y * 1.3) < 11 + bump * 4
      ? shade("rock", 0.5 - (x + y * 1.5) / 55 + bump * 0.25)
      : CLEAR;
  });
  return [
    { name: "pine", frames: [{ ...pine, anchorX: 14, anchorY: 40 }] },
    { name: "boulder", frames: [boulder] },
  ];
}

/** A planet among stars, for title screens. */
export function planet(land: Ramp): IndexedPicture {
  return draw(320, 240, (x, y) => {
    const [across, down] = [(x - 190) / 88, (y - 125) / 88];
    const reach = Math.hypot(across, down);
    if (reach > 1.04)
      return grain(x, y) > 0.994 ? shade("snow", grain(y, x)) : shade("sky", 0.3 / reach ** 2 + dither(x, y));
    if (reach > 1) return shade("glow", 0.3 - (across + down) * 0.22);
    const bulge = Math.sqrt(1 - reach * reach);
    const ground = clouds((across * 4) / (1 + bulge) + 5, (down * 4) / (1 + bulge) + 2, 5);
    const light = 0.14 + bulge * 0.36 - (across + down) * 0.28;
    return shade(ground > 0.08 ? land : "sea", light + ground * 0.15 + dither(x, y));
  });
}
