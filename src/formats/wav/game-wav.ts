import { HpiError } from "../../bytes/error.ts";
import type { Bytes } from "../../bytes/source.ts";
import { EFFECT_FORMAT, toRiff, type Sound } from "./wav.ts";

/** Mono, 8-bit and 11,025 Hz, as the game's own effects are. Each channel has levels from -1 to 1. */
export function writeGameWav(channels: Float32Array[], sampleRate: number): Bytes {
  const [{ length }, step] = [channels[0], sampleRate / EFFECT_FORMAT.sampleRate];
  if (length === 0) throw new HpiError("damaged", "it holds no sound");
  const count = Math.ceil(length / step);
  // An even count needs no padding, which derails the game's reader.
  const samples = new Uint8ClampedArray(count + (count % 2)).fill(128);
  for (let index = 0; index < count; index++) {
    // The mean of the span that it stands for, which keeps higher tones from folding down.
    const from = Math.floor(index * step);
    const to = Math.min(Math.max(Math.floor((index + 1) * step), from + 1), length);
    let sum = 0;
    for (const levels of channels) for (let at = from; at < to; at++) sum += levels[at];
    samples[index] = 128 + (128 * sum) / (channels.length * (to - from));
  }
  return toRiff({ ...EFFECT_FORMAT, samples: new Uint8Array(samples.buffer) });
}

export function levelsOf({ samples, channels, bitsPerSample }: Sound): Float32Array[] {
  const width = bitsPerSample / 8;
  return Array.from({ length: channels }, (_, channel) =>
    new Float32Array(samples.length / width / channels).map((_level, index) => {
      const top = (index * channels + channel + 1) * width - 1;
      return width === 1
        ? (samples[top] - 128) / 128
        : (((samples[top] << 24) >> 16) | samples[top - 1]) / 32_768;
    }),
  );
}
