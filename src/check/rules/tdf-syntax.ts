import type { TdfSeverity } from "../../formats/tdf/tdf-problems.ts";
import type { TextFile } from "../../game/documents.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import type { RawFinding, Severity } from "../finding.ts";
import { gameplayChangeOfRepair } from "../fixes/gameplay-changes.ts";
import { optionalFixName } from "../fixes/optional-fixes.ts";
import { parsedFilesOf, repairedTexts } from "../parsed-files.ts";
import { syntaxErrorJoining } from "../syntax-causes.ts";

const OUTCOMES: Record<TdfSeverity, { severity: Severity; effect: string; advice: string }> = {
  fatal: {
    severity: "error",
    effect: " The game exits when it reads this.",
    advice: "Correct the text there.",
  },
  warning: { severity: "warning", effect: " The game misreads the file.", advice: "Correct the text there." },
  note: { severity: "note", effect: "", advice: "Remove the line that you do not mean." },
};

export async function findSyntaxProblems(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  const files = await parsedFilesOf(loaded, work);
  const repairable = await repairedTexts(files, work);
  return files.flatMap((file) => {
    const repaired = repairable.get(file.copy);
    if (!repaired) return problemsOf(file);
    const isOptional = gameplayChangeOfRepair(loaded, file, repaired) !== undefined;
    return problemsOf(file, isOptional ? { optionalFix: optionalFixName(file.copy) } : { isFixable: true });
  });
}

function problemsOf(
  { copy, document }: TextFile,
  fix?: Pick<RawFinding, "isFixable" | "optionalFix">,
): RawFinding[] {
  const { problems, error } = document;
  const { path } = copy.file;
  if (error?.code === "limit") {
    return [
      {
        subject: path,
        severity: "warning",
        message: `${path} was not checked: ${error.reason}.`,
        advice: "Split it into smaller files.",
        places: [{ copy }],
        explains: [copy.file],
      },
    ];
  }
  return problems.map((problem, index) => {
    const { severity, effect, advice } = OUTCOMES[problem.severity];
    return {
      subject: `${path} ${index}`,
      severity,
      message: `${path}, line ${problem.line}: ${problem.message}.${effect}`,
      advice,
      places: [{ copy, line: problem.line }],
      ...(severity === "note" ? {} : fix),
      explains: [problem],
      cause: problem.kind === "repeated-key" ? syntaxErrorJoining(document, problem.line) : undefined,
    };
  });
}
