// SARIF 2.1.0, which code hosts read to put each finding on its line.
import { distinct } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import type { FileLocation } from "../game/target-finder.ts";
import type { CheckResult } from "./check-game.ts";
import { casesOf } from "./repeats.ts";
import { limitsOf } from "./report.ts";
import { RULES } from "./rule-table.ts";
import { verdictAsLines, verdictOf } from "./verdict.ts";

/** `pathOf` gives where a file lies on the disk, if it is loose. */
export function reportAsSarif(
  result: CheckResult,
  tool: { name: string; version: string },
  pathOf: (file: GameFile) => string | undefined,
): object {
  const codes = distinct(result.findings.map(({ code }) => code));
  // Brackets would make a link (section 3.11.6), and braces a placeholder (3.11.5).
  const text = (message: string): object => ({
    text: message.replace(/[[\]]/g, "\\$&").replace(/[{}]/g, "$&$&"),
  });
  function locationOf({ copy: { source, file }, line }: FileLocation): object {
    const uri = (pathOf(file) ?? file.path)
      .split("/")
      .map((name) => encodeURIComponent(name.replace(/\p{Cs}/gu, "?")))
      .join("/");
    return {
      physicalLocation: { artifactLocation: { uri }, region: { startLine: line ?? 1 } },
      message: text(source.name),
    };
  }
  // Each case by itself, so that a host marks every line.
  const results = casesOf(result.findings).map(({ code, severity, message, advice, places, sources, id }) => {
    // A host shows the first place, so that is the mod's own.
    const rankOf = ({ copy: { source, file } }: FileLocation): number =>
      !sources.includes(source) ? sources.length : pathOf(file) === undefined ? sources.indexOf(source) : -1;
    const [first, ...others] = places.toSorted((a, b) => rankOf(a) - rankOf(b)).map(locationOf);
    const whole = sources
      .slice(0, 1)
      .map(({ name }) => ({ physicalLocation: { artifactLocation: { uri: encodeURIComponent(name) } } }));
    return {
      ruleId: code,
      ruleIndex: codes.indexOf(code),
      level: severity,
      message: text(`${message} ${advice}`),
      locations: places.length > 0 ? [first] : whole,
      relatedLocations: others.slice(0, 100).map((location, id) => ({ id, ...location })),
      partialFingerprints: { "finding/v1": id },
    };
  });
  const rules = codes.map((id) => ({
    id,
    shortDescription: text(RULES[id].title),
    fullDescription: text(RULES[id].basis),
  }));
  const toolExecutionNotifications = [...verdictAsLines(verdictOf(result)), ...limitsOf(result)].map(
    (line) => ({ level: "note", message: text(line) }),
  );
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { ...tool, rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        results,
      },
    ],
  };
}
