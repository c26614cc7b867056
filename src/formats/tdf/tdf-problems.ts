import { ASSET_LIMITS } from "../limits.ts";

/** On a fatal problem the game would exit; on a warning it would misread the file. */
export type TdfSeverity = "fatal" | "warning" | "note";

const SEVERITIES = {
  "utf-16": "fatal",
  "too-deep": "fatal",
  "unclosed-section": "fatal",
  "missing-bracket": "fatal",
  "missing-brace": "fatal",
  "missing-equals": "fatal",
  "missing-semicolon": "fatal",
  "swallowed-key": "warning",
  "swallowed-section": "warning",
  "stray-text": "warning",
  "stray-byte": "warning",
  "early-end": "warning",
  "extra-brace": "note",
  "unclosed-comment": "warning",
  "nul-byte": "warning",
  "utf-8-bom": "warning",
  "repeated-key": "note",
} satisfies Record<string, TdfSeverity>;

export type TdfProblemKind = keyof typeof SEVERITIES;

export interface TdfProblem {
  kind: TdfProblemKind;
  severity: TdfSeverity;
  line: number;
  message: string;
}

/** Collects a file's problems so that one cause gives one problem. */
export class TdfProblemLog {
  private readonly problems: TdfProblem[] = [];
  private readonly counts = { fatal: 0, warning: 0, note: 0 };
  /** The problem that put the braces out of step, and so explains later trouble with them. */
  private upset?: TdfProblem;

  add(kind: TdfProblemKind, line: number, message: string, upsetsBraces = false): void {
    const problem: TdfProblem = { kind, severity: SEVERITIES[kind], line, message };
    if (this.counts[problem.severity]++ >= ASSET_LIMITS.tdfProblems) return;
    this.problems.push(problem);
    if (upsetsBraces || problem.severity === "fatal") this.upset ??= problem;
  }

  /** A problem that an earlier one may have caused. If so, that one takes on its severity instead. */
  addUnlessExplained(kind: TdfProblemKind, line: number, message: string): void {
    if (!this.upset) {
      this.add(kind, line, message, true);
    } else if (SEVERITIES[kind] === "fatal" && this.upset.severity !== "fatal") {
      this.upset.severity = "fatal";
      this.upset.message += `; as a result, ${message}`;
    }
  }

  inLineOrder(): TdfProblem[] {
    return this.problems.sort((a, b) => a.line - b.line);
  }
}

/** The start of some text from the file, short enough for a message. */
export function excerpt(text: string): string {
  const [firstLine] = text.slice(0, 41).split(/[\r\n]/);
  return firstLine.length > 40 ? `${firstLine.slice(0, 40)}…` : firstLine.trimEnd();
}
