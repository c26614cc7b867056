import { expect, test } from "vitest";
import { HpiError } from "../../bytes/error.ts";
import { Random } from "./random.ts";
import { forbidHugeArrays, runCase } from "./run-case.ts";
import { loadTargets, TARGET_NAMES } from "./targets.ts";

const targets = await loadTargets();
forbidHugeArrays();

test.each(TARGET_NAMES)("%s gives data or an HpiError", async (name) => {
  const target = targets[name];
  for (const seed of target.seeds) await target.exercise(Uint8Array.from(seed), new Random(name));
  const kinds = new Set<string>();
  for (let number = 0; number < (name.startsWith("archive") ? 1500 : 200); number++) {
    const id = `${name}:quick:${number}`;
    const outcome = await runCase(target, id);
    if (outcome.kind === "fault") expect.fail(`${outcome.detail}\nReplay: npm run fuzz -- --replay ${id}`);
    kinds.add(outcome.kind);
  }
  expect(kinds).toContain("read");
});

test.each(["archive-v1", "archive-v2"])("changes to %s get past the checksums to both ends", async (name) => {
  const { seeds, mutate, exercise } = targets[name];
  const random = new Random(name);
  const reasons: string[] = [];
  for (let left = 500; left > 0; left--) {
    const attempt = exercise(mutate(random.pick(seeds), random), random) as Promise<void>;
    await attempt.catch((error: unknown) => reasons.push((error as HpiError).reason));
  }
  expect(reasons).toContainEqual(expect.stringMatching(/^the name at byte/));
  expect(reasons).toContainEqual(expect.stringMatching(/^the zlib data (holds|has a bad|refers)/));
});

test.each([
  ["another kind of error", () => new DataView(new ArrayBuffer(0)).getUint8(0)],
  ["a huge array", () => new Uint16Array(2 ** 26)],
  ["a garbled message", () => Promise.reject(new HpiError("damaged", "it has NaN bytes"))],
])("counts %s as a fault", async (_, exercise) => {
  expect(await runCase({ ...targets.pal, exercise }, "any")).toMatchObject({ kind: "fault" });
});
