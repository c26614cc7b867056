// The format's codecs, written for reading rather than speed. The kernels are tested against them.

export function plainCipher(bytes: Uint8Array, position: number, headerKey: number) {
  const key = headerKey & 255;
  if (key === 0 || key === 255) return Uint8Array.from(bytes);
  const rotated = (key << 2) | (key >> 6);
  return new Uint8Array(bytes).map((byte, index) => byte ^ rotated ^ ((position + index) % 256));
}

function plainScramble(body: Uint8Array) {
  return new Uint8Array(body).map((byte, index) => (byte ^ index) + index);
}

export function plainUnscramble(body: Uint8Array) {
  return new Uint8Array(body).map((byte, index) => (byte - index) ^ index);
}

/** An SQSH chunk around a body that is already packed. */
export function plainChunk(method: number, body: Uint8Array, unpackedLength: number, isScrambled = true) {
  const stored = isScrambled ? plainScramble(body) : body;
  const checksum = stored.reduce((sum, byte) => sum + byte, 0);
  const header = Buffer.alloc(19, "SQSH");
  header.set([2, method, Number(isScrambled)], 4);
  header.writeUInt32LE(body.length, 7);
  header.writeUInt32LE(unpackedLength, 11);
  header.writeUInt32LE(checksum % 2 ** 32, 15);
  return new Uint8Array(Buffer.concat([header, stored]));
}

/** Undefined if the body ends before its terminator. */
export function plainLz77(body: Uint8Array) {
  const ring = new Uint8Array(4096);
  const output: number[] = [];
  const matches: { at: number; distance: number }[] = [];
  const put = (byte: number) => {
    output.push(byte);
    ring[output.length % 4096] = byte;
  };

  let read = 0;
  while (read < body.length) {
    const tag = body[read++];
    for (let bit = 0; bit < 8; bit++) {
      const isMatch = (tag >> bit) & 1;
      if (read + isMatch >= body.length) return undefined;
      if (!isMatch) {
        put(body[read++]);
        continue;
      }
      const item = body[read++] | (body[read++] << 8);
      const position = item >> 4;
      if (position === 0) return { output: Uint8Array.from(output), matches, bytesRead: read };
      matches.push({ at: output.length, distance: ((output.length - position) & 4095) + 1 });
      for (let step = 0; step < (item & 15) + 2; step++) put(ring[(position + step) % 4096]);
    }
  }
  return undefined;
}
