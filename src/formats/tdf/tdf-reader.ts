import { foldCase } from "../../bytes/letter-case.ts";
import { decodeText } from "../../bytes/text.ts";
import { ASSET_LIMITS } from "../limits.ts";
import type { Edit, TdfDocument, TdfField, TdfSection } from "./tdf-document.ts";
import { excerpt, TdfProblemLog } from "./tdf-problems.ts";

const [TAB, LF, CR, SPACE] = [0x09, 0x0a, 0x0d, 0x20];
/** What people leave between items and cannot see, or take for harmless. The game reads it as the start of a key. */
// eslint-disable-next-line no-control-regex
const STRAY = /;|[\x01-\x08\x0b\x0c\x0e-\x1f]|Â?\xa0|ï»¿/y;
const STRAY_NAMES: Record<string, string> = {
  ";": 'a stray ";"',
  "\x1a": "a Ctrl-Z",
  "\xa0": "a no-break space",
  "¿": "a UTF-8 byte order mark",
};
const UTF8_BOM = "ï»¿";
const UTF16_BOM = /^(ÿþ|þÿ)/;
const COMMENT = /\/\/[^\r\n]*|\/\*[^]*?(\*\/|$)/g;
const LINE_BREAK = /[\r\n]/;
const NOT_IN_A_KEY = /[\r\n;{}[\]]/;
/** A second `=` is only text, unless it follows a line break, a brace, or a number and a word. */
const RUNS_INTO_A_KEY = /[\r\n{}]|^[-\d.]+[ \t]+\w+[ \t]*=/;

const INI_COMMENT = /(?<=[\r\n][ \t]{0,64});[ \t]{0,64}\w/y;

const MAX_REPAIRS = 10_000;

interface OpenSection {
  section: TdfSection;
  /** Its fields so far, by key in lower case. */
  byKey: Map<string, TdfField>;
}

/**
 * One pass over `[name] { key=value; [child] { } }`. As in the game, a name runs to the next `]`, a key to
 * the next `=` and a value to the next `;`, whatever lies between. A forgiving reader also passes over stray bytes
 * and a `}` at the top, which the game does not.
 */
export class TdfReader {
  private readonly log = new TdfProblemLog();
  private readonly sections: TdfSection[] = [];
  private readonly open: OpenSection[] = [];
  /** The characters that come no more, so that no search to the end of the text is made twice. */
  private exhausted = "";
  private text = "";
  private position = 0;
  private countedTo = 0;
  private line = 1;

  /** Whether the game would read the text otherwise. */
  hasForgiven = false;
  /** Edits that make the text say what its author plainly meant. */
  readonly repairs: Edit[] = [];

  constructor(
    private readonly bytes: Uint8Array,
    private readonly isForgiving: boolean,
  ) {}

  read(): TdfDocument {
    this.text = this.significantText();
    while ((this.position = skipBlanks(this.text, this.position)) < this.text.length) {
      const character = this.text[this.position];
      if (character === "[") this.openSection();
      else if (character === "}") this.closeSection();
      else if (!this.forgiveStray()) this.readField();
    }
    const unclosed = this.open.at(-1)?.section;
    if (unclosed) {
      const message = `[${excerpt(unclosed.name)}] is never closed with "}"`;
      this.log.addUnlessExplained("unclosed-section", unclosed.line, message);
    }
    return { sections: this.sections, problems: this.log.inLineOrder() };
  }

  /** The text up to the first NUL, with blanks in place of comments so that offsets hold. */
  private significantText(): string {
    let text = decodeText(this.bytes);
    if (UTF16_BOM.test(text)) {
      this.log.add("utf-16", 1, "it is saved as UTF-16, which the game cannot read; save it as ANSI");
      return "";
    }
    if (text.startsWith(UTF8_BOM) && this.isForgiving) {
      const message = "it starts with a UTF-8 byte order mark, which the game misreads; save it as ANSI";
      this.log.add("utf-8-bom", 1, message);
    }
    const nul = text.indexOf("\0");
    if (nul >= 0) {
      if (this.bytes.subarray(nul).some((byte) => byte > SPACE)) {
        const message = "a NUL byte ends the text early; the file may be binary, or saved as UTF-16";
        this.log.add("nul-byte", this.lineAt(nul), message, true);
      }
      text = text.slice(0, nul);
    }
    return text.replace(COMMENT, (comment: string, closer: string | undefined, offset: number) => {
      if (closer === "") {
        const message = 'a comment is never closed with "*/", and hides the rest of the file';
        this.log.add("unclosed-comment", this.lineAt(offset), message, true);
      }
      return asSpaces(comment);
    });
  }

  private strayAt(offset: number): string | undefined {
    STRAY.lastIndex = offset;
    return STRAY.exec(this.text)?.[0];
  }

  private forgiveStray(): boolean {
    const stray = this.isForgiving && this.strayAt(this.position);
    if (!stray) return false;
    const start = this.position;
    this.position += stray.length;
    if (stray === ";" && this.isIniComment(start)) this.hasForgiven = true;
    else this.forgive(start, this.position);
    return true;
  }

  /** A ";" that starts a line with a key on it may be meant to switch that off, so it has no plain repair. */
  private isIniComment(offset: number): boolean {
    INI_COMMENT.lastIndex = offset;
    return INI_COMMENT.test(this.text);
  }

  private forgive(start: number, end: number): void {
    this.hasForgiven = true;
    this.repair({ start, end, text: "" });
  }

  private repair(edit: Edit): void {
    if (this.repairs.length < MAX_REPAIRS) this.repairs.push(edit);
  }

  private openSection(): void {
    const start = this.position;
    const line = this.lineAt(start);
    if (this.open.length === ASSET_LIMITS.tdfDepth) {
      const message = `sections nest deeper than the limit of ${ASSET_LIMITS.tdfDepth}; the rest is not read`;
      this.log.addUnlessExplained("too-deep", line, message);
      this.position = this.text.length;
      return;
    }
    const bracket = this.find("]", start);
    const nameEnd = bracket < 0 ? this.findAny(/[\r\n{]/g, start) : bracket;
    const name = this.trimmed(start + 1, nameEnd);
    if (bracket < 0) {
      this.log.add("missing-bracket", line, `"[${excerpt(name)}" has no "]"`);
    } else if (name.includes("{")) {
      const message = `"[${excerpt(name)}" has no "]", so its name swallows the next section's`;
      this.log.add("swallowed-section", line, message, true);
    }

    this.position = skipBlanks(this.text, bracket < 0 ? nameEnd : nameEnd + 1);
    if (this.text[this.position] !== "{") {
      if (bracket >= 0) this.log.add("missing-brace", line, `[${excerpt(name)}] is not followed by "{"`);
      const next = this.findAny(/[{}=[]/g, this.position);
      if (this.text[next] === "{") this.position = next;
    }
    if (this.text[this.position] === "{") this.position++;

    const section: TdfSection = {
      name: onOneLine(name),
      line,
      start,
      bodyStart: this.position,
      end: this.text.length,
      fields: [],
      sections: [],
    };
    (this.open.at(-1)?.section.sections ?? this.sections).push(section);
    this.open.push({ section, byKey: new Map() });
  }

  private closeSection(): void {
    const closed = this.open.pop();
    this.position++;
    if (closed) {
      closed.section.end = this.position;
    } else if (this.isForgiving) {
      this.forgive(this.position - 1, this.position);
      this.log.addUnlessExplained("stray-text", this.lineAt(this.position), '"}" closes no section');
    } else {
      const lost = /\[([^[\]]*)\]/.exec(this.text.slice(this.position))?.[1];
      const effect =
        lost === undefined ? "" : `, and ends the file, so [${excerpt(lost)}] and all after it are lost`;
      this.log.addUnlessExplained(
        effect ? "early-end" : "extra-brace",
        this.lineAt(this.position),
        `"}" closes no section${effect}`,
      );
      this.position = this.text.length;
    }
  }

  private readField(): void {
    const start = this.position;
    const line = this.lineAt(start);
    const equals = this.find("=", start);
    const stray = this.strayAt(start);
    const strayName = stray && (STRAY_NAMES[stray.slice(-1)] ?? "a control character");
    if (equals < 0) {
      this.position = this.findAny(/[[}]/g, start);
      const message = strayName
        ? `${strayName} starts a key that has no "="`
        : `"${excerpt(this.trimmed(start, this.position))}" is not followed by "="`;
      this.log.addUnlessExplained("missing-equals", line, message);
      return;
    }
    const semicolon = this.find(";", equals);
    this.position = semicolon < 0 ? this.findAny(/[\r\n}]/g, equals) : semicolon;
    const valueEnd = trimEnd(this.text, equals + 1, this.position);
    const key = this.trimmed(start, equals);

    if (semicolon < 0) {
      this.log.addUnlessExplained("missing-semicolon", line, `the value of ${excerpt(key)} has no ";"`);
      this.repair({ start: valueEnd, end: valueEnd, text: ";" });
    } else {
      this.position++;
      this.noteStray(key, strayName, start, line);
      this.noteSwallowing(key, equals + 1, valueEnd, line);
    }
    const valueStart = skipBlanks(this.text, equals + 1, valueEnd);
    const value = onOneLine(this.text.slice(valueStart, valueEnd));
    this.addField({ key: onOneLine(key), value, line, start, valueStart, valueEnd });
  }

  private noteStray(key: string, strayName: string | undefined, start: number, line: number): void {
    const upsetsBraces = !this.open.length || /[{}]/.test(key);
    const trailing = key.endsWith("\xa0") && /Â?\xa0$/.exec(key)?.[0];
    if (strayName) {
      const kind = key.startsWith(UTF8_BOM) ? "utf-8-bom" : "stray-byte";
      this.log.add(kind, line, `${strayName} swallows ${lastSwallowed(key)}`, upsetsBraces);
    } else if (NOT_IN_A_KEY.test(key)) {
      this.log.add(
        "stray-text",
        line,
        `the stray text "${excerpt(key)}" swallows ${lastSwallowed(key)}`,
        upsetsBraces,
      );
    } else if (trailing) {
      this.log.add(
        "stray-byte",
        line,
        `a no-break space is part of the key ${excerpt(key.trim())}, so the game does not find that key`,
      );
      this.repair({ start: start + key.length - trailing.length, end: start + key.length, text: "" });
    }
  }

  private noteSwallowing(key: string, from: number, to: number, line: number): void {
    const untrimmedValue = this.text.slice(from, to);
    if (!untrimmedValue.includes("=")) return;
    const swallowed = untrimmedValue.slice(0, untrimmedValue.lastIndexOf("=") + 1).replace(/^[ \t]+/, "");
    if (RUNS_INTO_A_KEY.test(swallowed)) {
      const message = `the value of ${excerpt(key)} has no ";", so it swallows ${lastSwallowed(swallowed.slice(0, -1))}`;
      this.log.add("swallowed-key", line, message, /[{}]/.test(swallowed));
      const meant = /^[ \t]*[-\d.]+(?=[ \t]+\w+[ \t]*=)|^[^\r\n{}]*/.exec(untrimmedValue)?.[0] ?? "";
      const end = from + meant.trimEnd().length;
      this.repair({ start: end, end, text: ";" });
    }
  }

  private addField(field: TdfField): void {
    const { key, value, line } = field;
    const owner = this.open.at(-1);
    if (!owner) {
      this.log.addUnlessExplained("stray-text", line, `${excerpt(key)} is outside every section`);
      return;
    }
    const folded = foldCase(key);
    const earlier = owner.byKey.get(folded);
    owner.byKey.set(folded, field);
    owner.section.fields.push(field);
    if (earlier && earlier.value !== value) {
      const message = `${excerpt(key)} is also set on line ${earlier.line}; the last one counts`;
      this.log.add("repeated-key", line, message);
    }
  }

  private find(character: string, from: number): number {
    if (this.exhausted.includes(character)) return -1;
    const found = this.text.indexOf(character, from);
    if (found < 0) this.exhausted += character;
    return found;
  }

  /** The end of the text where there is no match. */
  private findAny(characters: RegExp, from: number): number {
    characters.lastIndex = from;
    return characters.exec(this.text)?.index ?? this.text.length;
  }

  private trimmed(start: number, end: number): string {
    return this.text.slice(skipBlanks(this.text, start, end), trimEnd(this.text, start, end));
  }

  /** Counts on from the offset last asked for. */
  private lineAt(offset: number): number {
    if (offset < this.countedTo) [this.countedTo, this.line] = [0, 1];
    const { bytes } = this;
    for (let index = this.countedTo; index < offset; index++) {
      if (bytes[index] === LF || (bytes[index] === CR && bytes[index + 1] !== LF)) this.line++;
    }
    this.countedTo = offset;
    return this.line;
  }
}

/** What the game takes for white space. */
function isBlank(code: number): boolean {
  return code === SPACE || code === TAB || code === LF || code === CR;
}

function skipBlanks(text: string, from: number, end = text.length): number {
  while (from < end && isBlank(text.charCodeAt(from))) from++;
  return from;
}

function trimEnd(text: string, start: number, end: number): number {
  while (end > start && isBlank(text.charCodeAt(end - 1))) end--;
  return end;
}

function onOneLine(text: string): string {
  if (!LINE_BREAK.test(text)) return text;
  return text.replace(/[ \t\r\n]+/g, (blanks) => (LINE_BREAK.test(blanks) ? " " : blanks));
}

function asSpaces(comment: string): string {
  return comment.replace(/[^\r\n]+/g, (run) => " ".repeat(run.length));
}

/** A section's text between its braces, as the game holds it: with spaces in place of comments. */
export function bodyOfSection(bytes: Uint8Array, { bodyStart, end }: TdfSection): string {
  return decodeText(bytes.subarray(bodyStart, end - 1)).replace(COMMENT, asSpaces);
}

/** Names what was lost in `text`, which ends with a key: a whole section if one starts there. */
function lastSwallowed(text: string): string {
  const section = /\[([^[\]]*)\]/.exec(text);
  if (section) return `the section [${excerpt(section[1])}]`;
  const words = text.trimEnd().split(/[^\x21-\x7e]|[;{}]/);
  return `the key ${excerpt(words[words.length - 1])}`;
}
