import type { Palette } from "../../../formats/pal/palette.ts";

/** The palette is 16 ramps of 16 shades, each running from dark through its middle colour to light. */
const RAMP_COLOURS = {
  // Holds the transparent index, so nothing is drawn in it.
  grey: [0x000000, 0x808080, 0xffffff],
  steel: [0x0c1018, 0x66768c, 0xf0f6ff],
  sea: [0x071c3c, 0x14709c, 0xb4f4ec],
  sand: [0x3c2c18, 0xc0a468, 0xfff4d0],
  grass: [0x0e2412, 0x4c8434, 0xd0e484],
  pine: [0x04140e, 0x1c5c38, 0x8ccc78],
  rock: [0x1c1614, 0x7c7064, 0xece4d8],
  fire: [0x400800, 0xf87010, 0xfffcc8],
  sky: [0x10142c, 0x4c6498, 0xffd8b0],
  glow: [0x00242c, 0x10c8dc, 0xe8ffff],
  blue: [0x040c38, 0x2864e8, 0xc8e0ff],
  red: [0x2c0408, 0xdc3030, 0xffd0c4],
  green: [0x04240c, 0x28b848, 0xd4ffd0],
  gold: [0x302000, 0xecb418, 0xfff8c8],
  violet: [0x1c0434, 0x9444dc, 0xf0d8ff],
  snow: [0x203048, 0xa4bcd8, 0xffffff],
};
const RAMPS = Object.keys(RAMP_COLOURS);

export type Ramp = keyof typeof RAMP_COLOURS;

export const PALETTE: Palette = Uint8Array.from(
  Object.values(RAMP_COLOURS).flatMap(([dark, middle, light]) =>
    Array.from({ length: 16 }, (_, step) =>
      step < 8 ? blend(dark, middle, step / 8) : blend(middle, light, (step - 8) / 7),
    ).flat(),
  ),
);

function blend(from: number, to: number, share: number): number[] {
  return [16, 8, 0].map((shift) => Math.round(mix((from >> shift) & 255, (to >> shift) & 255, share)));
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** The palette index of a ramp at a brightness from 0 to 1. */
export function shade(ramp: Ramp, brightness: number): number {
  return RAMPS.indexOf(ramp) * 16 + toStep(brightness * 15);
}

/** The same hue under more or less light. */
export function relight(index: number, light: number): number {
  return (index & 0xf0) + toStep((index & 15) * light);
}

function toStep(step: number): number {
  return Math.max(0, Math.min(15, Math.round(step)));
}
