const NON_ASCII = /[\u0080-\uffff]/;

/** Lower case as the games know it: only ASCII letters change. */
export function foldCase(text: string): string {
  return NON_ASCII.test(text) ? text.replace(/[A-Z]+/g, (run) => run.toLowerCase()) : text.toLowerCase();
}

export function foldCharCode(code: number): number {
  // No branch, since names mix their cases unpredictably.
  return code | (Number((code - 0x41) >>> 0 < 26) << 5);
}

/** Upper case as the games know it: only ASCII letters change. */
export function raiseCase(text: string): string {
  return NON_ASCII.test(text) ? text.replace(/[a-z]+/g, (run) => run.toUpperCase()) : text.toUpperCase();
}

/** Whether `a` comes before `b` once both are folded. They are the same up to `start`. */
export function isBeforeWithoutCase(a: string, b: string, start: number): boolean {
  for (let at = start; at < a.length && at < b.length; at++) {
    const difference = foldCharCode(a.charCodeAt(at)) - foldCharCode(b.charCodeAt(at));
    if (difference !== 0) return difference < 0;
  }
  return a.length < b.length;
}

/** Order by code unit, never by locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
