import type { LoadedGame } from "../../game/loaded-game.ts";
import { missingRevision } from "../../layering/detect-profile.ts";
import type { RawFinding } from "../finding.ts";

export function findProgramProblems({
  game: { files, sources, off, profile, isProfileGuessed },
}: LoadedGame): RawFinding[] {
  const holder = sources.findLast(({ program }) => program);
  if (!holder?.program || !(profile.program ?? isProfileGuessed)) return [];
  const { missingDll, otherPatterns = [] } = holder.program;
  const copy = files.winner("TotalA.exe");
  const common = { places: copy ? [{ copy }] : [], sources: [holder] };
  const gp3 = missingRevision(sources.filter((source) => !off.includes(source)));
  const found: RawFinding[] = [];
  if (missingDll)
    found.push({
      ...common,
      subject: "dll",
      severity: "error",
      impact: "launch",
      message: `TotalA.exe needs ${missingDll}, which is not in the folder, so Windows does not start it.`,
      advice: "Copy it from the download that this TotalA.exe came with.",
    });
  if (gp3)
    found.push({
      ...common,
      subject: "gp3",
      unloaded: gp3,
      severity: "warning",
      message: `The game's program asks for ${gp3}, which is not in the folder, so its mod is not running.`,
      advice: `Put ${gp3} beside TotalA.exe, under that name. Or put back the program that the game came with.`,
    });
  for (const [extension, pattern] of otherPatterns)
    found.push({
      ...common,
      subject: extension,
      severity: "warning",
      message: `TotalA.exe looks for ${pattern} in place of *.${extension}. This check does not follow that, so the game mounts other archives than those that were checked.`,
      advice: `To check the right ones, make a copy of the folder with only those archives, named .${extension}.`,
    });
  return found;
}
