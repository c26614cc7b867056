/** Row d holds `i % d` for 32 values of i: the shuffle that repeats the first d bytes of a vector. */
const REPEATS = memory.data(16 * 32, 16);
for (let distance = 1; distance < 16; distance++) {
  for (let index = 0; index < 32; index++) store<u8>(distance * 32 + index, index % distance, REPEATS);
}

/** Copies from `distance` bytes back, as if byte by byte. May write 31 bytes too many. */
export function copyMatch(to: i32, distance: i32, length: i32): void {
  const end = to + length;
  let at = to;
  if (distance >= 16) {
    do {
      v128.store(at, v128.load(at - distance));
      at += 16;
    } while (at < end);
    return;
  }
  const source = v128.load(at - distance);
  const row = distance * 32;
  const first = i8x16.swizzle(source, v128.load(row, REPEATS));
  const second = i8x16.swizzle(source, v128.load(row, REPEATS + 16));
  const wholePeriods = 31 - i32(load<u8>(row, REPEATS + 31));
  do {
    v128.store(at, first);
    v128.store(at, second, 16);
    at += wholePeriods;
  } while (at < end);
}
