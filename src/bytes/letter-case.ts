const NON_ASCII = /[\u0080-\uffff]/;

/** Lower case as the games know it: only ASCII letters change. */
export function foldCase(text: string): string {
  return NON_ASCII.test(text) ? text.replace(/[A-Z]+/g, (run) => run.toLowerCase()) : text.toLowerCase();
}

/** Upper case as the games know it: only ASCII letters change. */
export function raiseCase(text: string): string {
  return NON_ASCII.test(text) ? text.replace(/[a-z]+/g, (run) => run.toUpperCase()) : text.toUpperCase();
}

/** Order by code unit, never by locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function isSameName(a: string, b: string): boolean {
  return a.length === b.length && foldCase(a) === foldCase(b);
}
