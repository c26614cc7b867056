// An earlier result of `check --json`, whose findings are accepted.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { z } from "zod";
import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { SEVERITIES, type Finding } from "./finding.ts";
import { knownTest } from "./known-findings.ts";
import { recordOf, type FindingRecord } from "./report.ts";

export const MAX_BASELINE_BYTES = 64 * 1024 * 1024;

const names = z.array(z.string());
const BASELINE = z.array(
  z.object({
    code: z.string(),
    severity: z.enum(SEVERITIES),
    sources: names,
    paths: names,
    ids: names.optional(),
  }),
);

/** Tells which findings it has. */
export function parseBaseline(name: string, bytes: Uint8Array): (finding: Finding) => boolean {
  const refuse = (reason: string): HpiError =>
    new HpiError("bad-option", `${reason}. Make a baseline with "check --json > FILE"`, { source: name });
  let json: unknown;
  try {
    // Windows PowerShell writes UTF-16.
    json = JSON.parse(legacyHookDecode(bytes));
  } catch {
    throw refuse(bytes.length === 0 ? "it is empty" : "it is not JSON");
  }
  const { data: records } = BASELINE.safeParse(json);
  if (!records) throw refuse("it is not a list of findings");

  // A record with no ids is known by its rule and its files.
  const filesOf = ({
    code,
    paths,
    sources,
  }: Pick<FindingRecord, "paths" | "sources"> & { code: string }): string[] =>
    (paths.length > 0 ? paths : sources).map((each) => `${code} in ${foldCase(each)}`);
  const isKnown = knownTest(records.map((record) => ({ ...record, ids: record.ids ?? filesOf(record) })));
  return (finding) => {
    const files = filesOf(recordOf(finding));
    return isKnown(finding) || (files.length > 0 && isKnown({ ...finding, ids: files }));
  };
}
