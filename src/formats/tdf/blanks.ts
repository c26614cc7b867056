// What the game takes for white space in a TDF file.
const [TAB, LF, CR, SPACE] = [0x09, 0x0a, 0x0d, 0x20];
const LINE_BREAK = /[\r\n]/;

function isBlank(code: number): boolean {
  return code <= SPACE && (code === SPACE || code === TAB || code === LF || code === CR);
}

export function skipBlanks(text: string, from: number, end = text.length): number {
  while (from < end && isBlank(text.charCodeAt(from))) from++;
  return from;
}

export function trimEnd(text: string, start: number, end: number): number {
  while (end > start && isBlank(text.charCodeAt(end - 1))) end--;
  return end;
}

export function onOneLine(text: string): string {
  if (!LINE_BREAK.test(text)) return text;
  return text.replace(/[ \t\r\n]+/g, (blanks) => (LINE_BREAK.test(blanks) ? " " : blanks));
}
