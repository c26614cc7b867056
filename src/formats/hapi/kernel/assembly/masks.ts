// The cipher and the scrambling. Each works on whole vectors, so it may alter 15 bytes past the end.

/** The low bytes of `first`, `first + 1` and so on. */
export function countFrom(first: i32): v128 {
  return i8x16.add(i8x16.splat(i8(first)), i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
}

export function sumLanes(lanes: v128): i32 {
  const low = i32x4.extract_lane(lanes, 0) + i32x4.extract_lane(lanes, 1);
  return low + i32x4.extract_lane(lanes, 2) + i32x4.extract_lane(lanes, 3);
}

export function applyCipher(start: i32, length: i32, position: i32, mask: i32): void {
  const masks = i8x16.splat(i8(mask));
  const step = i8x16.splat(16);
  let positions = countFrom(position);
  for (let at = start; at < start + length; at += 16) {
    v128.store(at, v128.xor(v128.load(at), v128.xor(masks, positions)));
    positions = i8x16.add(positions, step);
  }
}

export function scramble(start: i32, length: i32): void {
  const step = i8x16.splat(16);
  let indices = countFrom(0);
  for (let at = start; at < start + length; at += 16) {
    v128.store(at, i8x16.add(v128.xor(v128.load(at), indices), indices));
    indices = i8x16.add(indices, step);
  }
}

export function unscramble(start: i32, length: i32): void {
  const step = i8x16.splat(16);
  let indices = countFrom(0);
  for (let at = start; at < start + length; at += 16) {
    v128.store(at, v128.xor(i8x16.sub(v128.load(at), indices), indices));
    indices = i8x16.add(indices, step);
  }
}

/** A chunk's checksum. */
export function sumBytes(start: i32, length: i32): i32 {
  const end = start + length;
  let sums = i32x4.splat(0);
  let at = start;
  for (; at + 16 <= end; at += 16) {
    sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(v128.load(at))));
  }
  let sum = sumLanes(sums);
  for (; at < end; at++) sum += i32(load<u8>(at));
  return sum;
}
