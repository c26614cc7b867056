// A tag byte governs eight items, lowest bit first: 0 is a literal byte, 1 a u16 of ring position << 4
// and length - 2. Output byte n lives at ring position n + 1, and position 0 ends the stream.
export const RING_SIZE = 4096;
export const RING_MASK = RING_SIZE - 1;
export const SHORTEST_MATCH = 2;
export const MAX_MATCH_LENGTH = 17;
