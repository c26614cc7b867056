import { concatBytes, type Bytes } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";
import type { Random } from "./random.ts";

const EDGES = [0, 1, 2, 19, 20, 127, 128, 255, 256, 4095, 4096, 32_768, 65_535, 65_536, 65_537];
const HUGE = [2 ** 24, 2 ** 28, 2 ** 30, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 20, 2 ** 32 - 1];
const TOKENS = [...Array.from("[]{}=;/\\\r\n\0"), "//", "/*", "*/", "[a]{", "k=v;", "SQSH", "ÿþ", "ï»¿"].map(
  encodeText,
);

type Mutation = (bytes: Bytes, at: number, random: Random) => Bytes;

/** These move nothing, so a file's other offsets stay right and its parser gets further. */
const IN_PLACE: Mutation[] = [
  (bytes, at, random) => overwrite(bytes, at, [bytes[at] ^ (1 << random.below(8))]),
  (bytes, at, random) => overwrite(bytes, at, [random.below(256)]),
  (bytes, at, random) => overwrite(bytes, at, [bytes[at] + random.below(33) - 16]),
  (bytes, at, random) => overwrite(bytes, at, field(random.pick(EDGES), random.pick([2, 4]))),
  (bytes, at, random) => overwrite(bytes, at, field(random.pick(HUGE), 4)),
  // A pointer to somewhere else in the file, or to its end.
  (bytes, at, random) => overwrite(bytes, at, field(place(bytes, random), 4)),
  (bytes, at, random) => overwrite(bytes, at, field(bytes.length - random.below(40), 4)),
  (bytes, at, random) => overwrite(bytes, at, stretch(bytes, random)),
  (bytes, at, random) => overwrite(bytes, at, random.pick(TOKENS)),
];

const RESIZING: Mutation[] = [
  (bytes, at) => bytes.slice(0, at),
  (bytes, at, random) => concatBytes([bytes.subarray(0, at), bytes.subarray(at + 1 + random.below(40))]),
  (bytes, at, random) => insert(bytes, at, stretch(bytes, random), 1 + random.below(8)),
  (bytes, at, random) => insert(bytes, at, random.pick(TOKENS), random.pick([1, 1, 2, 100])),
];

/** A copy with one to eight changes. */
export function mutate(original: Uint8Array, random: Random): Bytes {
  let bytes = Uint8Array.from(original);
  for (let left = random.pick([1, 1, 2, 3, 8]); left > 0; left--) {
    bytes = random.pick(random.oneIn(6) ? RESIZING : IN_PLACE)(bytes, place(bytes, random), random);
  }
  return bytes;
}

/** Most often near either end, where headers and directories lie, and often where an aligned field starts. */
function place({ length }: Uint8Array, random: Random): number {
  const distance = random.below(Math.min(length, random.pick([64, 512, length])));
  const at = random.oneIn(3) ? Math.max(length - 1 - distance, 0) : distance;
  return random.oneIn(2) ? at - (at % 4) : at;
}

function stretch(bytes: Bytes, random: Random): Bytes {
  const start = place(bytes, random);
  return bytes.slice(start, start + random.pick([4, 8, 9, 24, 64]));
}

function field(value: number, width: number): number[] {
  return Array.from({ length: width }, (_, index) => value >>> (8 * index));
}

function overwrite(bytes: Bytes, at: number, values: number[] | Bytes): Bytes {
  bytes.set(values.slice(0, bytes.length - at), at);
  return bytes;
}

function insert(bytes: Bytes, at: number, part: Bytes, times: number): Bytes {
  return concatBytes([bytes.subarray(0, at), ...new Array<Bytes>(times).fill(part), bytes.subarray(at)]);
}
