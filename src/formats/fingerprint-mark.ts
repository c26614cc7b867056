// Apart from the reader, so that the page can tell a dropped fingerprint without loading that.
export const FINGERPRINT_FORMAT = "hpi-explorer-fingerprint";
export const FINGERPRINT_HEAD_BYTES = 256;

/** A fingerprint may have been saved under any name. */
export function startsLikeFingerprint(head: string): boolean {
  return /^[^\w{]*\{/.test(head) && head.includes(FINGERPRINT_FORMAT);
}
