// Writes bits lowest first. Strays up to 8 bytes past what it has written.
let nextOutput = 0;
let pending: u64 = 0;
let pendingCount = 0;

export function startBits(output: i32): void {
  nextOutput = output;
  pending = 0;
  pendingCount = 0;
}

/** Up to 56 bits. */
export function putBits(bits: u64, count: i32): void {
  const all = pending | (bits << pendingCount);
  const total = pendingCount + count;
  store<u64>(nextOutput, all);
  nextOutput += total >> 3;
  pending = all >> (total & 56);
  pendingCount = total & 7;
}

/** Writes a symbol from a table of code << 8 | length. */
export function putCode(codes: usize, symbol: i32): void {
  const code = load<i32>(codes + (symbol << 2));
  inline.always(putBits(code >> 8, code & 255));
}

/** Pads with zeros to a whole byte, and gives the address of the next. */
export function finishByte(): i32 {
  putBits(0, -pendingCount & 7);
  return nextOutput;
}

export function putBytes(start: i32, length: i32): void {
  memory.copy(finishByte(), start, length);
  nextOutput += length;
}
