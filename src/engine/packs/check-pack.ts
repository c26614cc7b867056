import { foldCase, isSameName } from "../../bytes/letter-case.ts";
import { baseName, withoutExtension } from "../../bytes/paths.ts";
import { checkGame } from "../../check/check-game.ts";
import type { Finding } from "../../check/finding.ts";
import { onlyAdded } from "../../check/known-findings.ts";
import { casesOf } from "../../check/repeats.ts";
import { distinct, groupBy } from "../../collections/collections.ts";
import { lossOfEdit } from "../../draft/draft-name.ts";
import type { Choice, PackPlan } from "../../export/packs/pack.ts";
import type { Work } from "../../jobs/work.ts";
import { withArchive } from "../../layering/mount-game.ts";
import { plannedArchive } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";
import type { ModChoice } from "./rivals.ts";

/** Mounts the pack under its real name. A file that loses there, and an error that it adds, is a failure. */
export async function checkPack(
  pack: PackPlan,
  choices: ModChoice[],
  name: string,
  work: Work,
): Promise<void> {
  const { game } = pack.into;
  const files = [...pack.files.values()].map(({ file }) => file);
  const losses = files.flatMap(({ path }) => {
    const loss = lossOfEdit(game, name, path);
    return loss ? { path, ...loss } : [];
  });
  const codeOf = (choice: Choice): string => choice.newName ?? choice.name;
  for (const [winner, lost] of groupBy(losses, ({ winner }) => winner.name)) {
    const { betterName } = lost[0];
    const reason = `${listOf(lost.map(({ path }) => path))} would lose to ${winner}. Give the pack a name that mounts first, such as ${betterName ?? ""}`;
    if (betterName) pack.failures.push({ name, reason });
    for (const { path } of betterName ? [] : lost) {
      // A unit's file has its code, alone or before a page's number or "_gadget".
      const stem = withoutExtension(baseName(path));
      const owner = [stem, stem.replace(/(\d|_gadget)$/i, "")]
        .map((code) => choices.find((choice) => isSameName(codeOf(choice), code)))
        .find(Boolean);
      const why = `${path} would lose to ${winner}, and no archive can mount above that`;
      // Without its sounds, a unit still works.
      if (isSameName(baseName(path), "sound.tdf"))
        pack.warnings.push(`${why}. So units with sound categories of their own get other sounds.`);
      else
        pack.failures.push(
          owner
            ? { name: codeOf(owner), reason: `it comes from ${owner.source.name}, but ${why}` }
            : { name, reason: why },
        );
    }
  }
  if (pack.failures.some((failure) => failure.name === name)) return;

  const before = await checkGame(game, work);
  const errorsBefore = casesOf(before.findings).filter(({ severity }) => severity === "error");
  const mentions = ({ message }: Pick<Finding, "message">, part: string): boolean =>
    foldCase(message).includes(foldCase(part));
  // What the game lacks for its own units too is no fault of the pack.
  const lackedBefore = distinct(pack.missing.map((each) => each.name)).filter((part) =>
    errorsBefore.some((finding) => mentions(finding, `Missing: ${part}`)),
  );
  const after = await checkGame(withArchive(game, plannedArchive("pack", name, 1, files)), work);
  for (const { severity, message, affected, places } of casesOf(onlyAdded(before, after).findings)) {
    const names = [
      ...affected.map((each) => each.name),
      ...places.map(({ copy }) => withoutExtension(baseName(copy.file.path))),
    ];
    const owner = choices.map(codeOf).find((code) => names.some((each) => isSameName(each, code)));
    if (severity === "error" && !lackedBefore.some((part) => mentions({ message }, `Missing: ${part}`)))
      pack.failures.push({ name: owner ?? name, reason: message });
    else if (severity !== "note") pack.warnings.push(message);
  }
}
