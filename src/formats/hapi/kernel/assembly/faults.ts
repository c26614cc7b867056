// What a decoder returns in place of a length. ../unpack.ts puts them into words.
export const ENDS_EARLY = -1;
export const TOO_LONG = -2;
export const BAD_BLOCK = -3;
export const BAD_CODE = -4;
export const BAD_DISTANCE = -5;
