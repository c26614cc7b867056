import { paddedText, u16, u32 } from "../../../bytes/byte-writer.ts";
import { concatBytes, type Bytes } from "../../../bytes/source.ts";
import { EFFECT_FORMAT, toRiff } from "../../../formats/wav/wav.ts";
import { clouds } from "./drawing.ts";

/** A level from -1 to 1 at a time in seconds. */
type Voice = (time: number) => number;

const tone = (cycles: number): number => Math.sin(cycles * 2 * Math.PI);

function notes(...pitches: number[]): Voice {
  return (time) =>
    pitches.reduce((level, pitch, index) => {
      const since = time - index * 0.11;
      return since < 0 ? level : level + tone(pitch * since) * Math.exp(-since * 9) * 0.5;
    }, 0);
}

function rumble(pitch: number, decay: number): Voice {
  return (time) =>
    (clouds(time * pitch * 8, 1) + tone(pitch * Math.sqrt(time) * 0.5) * 0.3) * Math.exp(-time * decay);
}

function record(seconds: number, voice: Voice): Bytes {
  const { sampleRate } = EFFECT_FORMAT;
  const levels = Uint8ClampedArray.from(
    { length: seconds * sampleRate },
    (_, at) => 128 + voice(at / sampleRate) * 120,
  );
  return new Uint8Array(levels);
}

function riff(samples: Bytes): Bytes {
  return toRiff({ ...EFFECT_FORMAT, samples });
}

/** Unlike every other format here, DIGI gives its sizes with the high byte first. */
function digi(samples: Bytes): Bytes {
  const chunk = (name: string, ...body: Bytes[]): Bytes => {
    const content = concatBytes(body);
    return concatBytes([paddedText(name, 4), u32(content.length + 8).reverse(), content]);
  };
  return chunk(
    "DIGI",
    chunk("HSHD", u16(0, 0, 0, EFFECT_FORMAT.sampleRate, 0, 0, 0, 0)),
    chunk("SDAT", samples),
  );
}

/** By name, with one of each kind of WAV. */
export function soundFiles(): Record<string, Bytes> {
  return {
    zap: riff(record(0.35, (time) => tone(150 * (1 - Math.exp(-time * 12))) * Math.exp(-time * 11))),
    cannon: riff(record(0.5, rumble(140, 9))),
    boom: riff(record(1.1, rumble(70, 4))),
    ready: riff(record(0.6, notes(523, 784))),
    fanfare: digi(record(0.9, notes(392, 523, 659, 784))),
    alert: record(0.7, notes(880, 622, 880)),
  };
}
