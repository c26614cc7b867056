// Writes the items of one piece in their groups of eight.
import { RING_MASK, SHORTEST_MATCH } from "./lz77-format";

let pieceStart = 0;
let nextOutput = 0;
let tagAddress = 0;
/** The tag so far, shifted in from the top, above a marker bit that reaches the bottom when it is full. */
let tag = 0;

function beginGroup(): void {
  tagAddress = nextOutput++;
  tag = 0x100;
}

export function startItems(input: i32, output: i32): void {
  pieceStart = input;
  nextOutput = output;
  beginGroup();
}

function putItem(isMatch: i32, item: i32): void {
  store<u16>(nextOutput, item);
  nextOutput += 1 + isMatch;
  tag = (tag >> 1) | (isMatch << 8);
  if (tag & 1) {
    store<u8>(tagAddress, tag >> 1);
    beginGroup();
  }
}

function ringPosition(at: i32): i32 {
  return (at - pieceStart + 1) & RING_MASK;
}

/** A match at ring position 0 would end the stream. */
export function canBeSource(at: i32): bool {
  return ringPosition(at) != 0;
}

export function putLiteral(at: i32): void {
  inline.always(putItem(0, load<u8>(at)));
}

export function putMatch(source: i32, length: i32): void {
  inline.always(putItem(1, (ringPosition(source) << 4) | (length - SHORTEST_MATCH)));
}

/** Ends the stream, and gives the address after it. */
export function finishItems(): i32 {
  store<u16>(nextOutput, 0);
  store<u8>(tagAddress, (tag | 0x200) >> (ctz(tag) + 1));
  return nextOutput + 2;
}
