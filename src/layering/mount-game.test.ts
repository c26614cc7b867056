import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { failingSource, sourceChanged } from "../bytes/source.ts";
import {
  archiveOf,
  inputsOf,
  openInto,
  readJson,
  specOfFolder,
  workspaceOf,
} from "../dev/testing/game-folders.ts";
import { FIXTURES } from "../dev/testing/samples.ts";
import { remarksOn } from "../game/path-remarks.ts";
import { SILENT_JOB } from "../jobs/job.ts";
import { explainWinner } from "./explain-winner.ts";
import { mountGame, type MountedGame } from "./mount-game.ts";
import { DEFAULT_SETTINGS } from "./settings.ts";
import { openSources } from "./open-sources.ts";
import { verdictOn } from "./skip-reasons.ts";
import { isFullyHidden } from "./source-scores.ts";

type Sources = Record<string, string[]>;

const sourcesOf = (game: MountedGame, path: string) =>
  game.files.find(path)?.copies.map(({ source }) => source.name) ?? [];
const mounted = (game: MountedGame) =>
  game.layers.filter(({ group }) => group !== "loose").map(({ source }) => source.name);
const skipped = (game: MountedGame) =>
  Object.fromEntries(game.skipped.map(({ source, reason }) => [source.name, reason]));
const explain = (game: MountedGame, path: string) => explainWinner(game, game.files.find(path)!);

describe("a GOG install", async () => {
  const workspace = await workspaceOf(join(FIXTURES, "gog"));
  const { game } = workspace;
  const expected = readJson(join(FIXTURES, "gog.expected.json")) as {
    mounted: string[];
    late: string[];
    skipped: Record<string, string>;
    sources: Sources;
  };

  test("mounts in the expected order, and skips for the expected reasons", () => {
    expect(mounted(game)).toEqual(expected.mounted);
    expect(game.layers.filter(({ group }) => group === "late").map(({ source }) => source.name)).toEqual(
      expected.late,
    );
    expect(skipped(game)).toEqual(expected.skipped);
  });

  test.each(Object.entries(expected.sources))(
    "%s has the expected sources, however it is typed",
    (path, sources) => {
      expect(sourcesOf(game, path)).toEqual(sources);
      expect(sourcesOf(game, ` \\${path.toUpperCase().replaceAll("/", "\\")}`)).toEqual(sources);
    },
  );

  test("names the rule that decided", () => {
    expect(explain(game, "gamedata/los.tdf")).toMatch(/loose files beat every archive/);
    expect(explain(game, "units/armcom.fbi")).toMatch(/^rev31.gp3 wins: the patch/);
    expect(explain(game, "docs/order.txt")).toMatch(/AFARK.UFO comes before ZETA.UFO/);
    expect(explain(game, "docs/late.txt")).toMatch(/totala3.hpi is past the ten .hpi slots/);
  });

  test("a disc mounts between the ten slots and the late archives, unless the scan is off", async () => {
    const disc = await inputsOf({
      "cd.hpi": { a: "" },
      "cd.ufo": { a: "" },
      "sub/x.hpi": { a: "" },
      "setup.exe": "",
    });
    const withDisc = await workspaceOf({});
    const folder = await inputsOf(specOfFolder(join(FIXTURES, "gog")));
    await openInto(withDisc, [folder, disc.map((file) => ({ ...file, onDisc: true }))], SILENT_JOB);
    expect(mounted(withDisc.game).slice(-5)).toEqual(["totala2.hpi", "cd.hpi", ...expected.late]);
    expect(withDisc.game.files.find("setup.exe")).toBeUndefined();

    withDisc.choose({ settings: { ...DEFAULT_SETTINGS, discScan: false } });
    const pastTheLimit = Object.fromEntries(
      ["cd.hpi", ...expected.late].map((name) => [name, "mount-limit"]),
    );
    expect(skipped(withDisc.game)).toEqual({ ...expected.skipped, ...pastTheLimit });
  });

  test("switching an archive off frees its slot, and renaming one moves it", () => {
    const whatIfs = {
      off: ["game:tactics1.hpi"],
      names: { "game:_under.ufo": "a.ccx", "game:zeta.ufo": "zeta.bak" },
    };
    const tried = mountGame(game.sources, DEFAULT_SETTINGS, whatIfs);
    expect(tried.layers.find(({ source }) => source.name === "totala3.hpi")?.slot).toBe(10);
    expect(sourcesOf(tried, "docs/order.txt")).toEqual(["a.ccx", "AFark.ufo"]);
    expect(skipped(tried)["zeta.bak"]).toBe("extension");
  });

  test("gives the stock game's verdict on each archive by itself", () => {
    const verdict = (name: string) =>
      verdictOn(name, game.sources.find((source) => source.name === name)!.inspection!);
    expect(verdict("zeta.ufo").sentence).toBe("TA 3.1c would mount: yes");
    expect(verdict("notrailer.hpi").sentence).toMatch(/^TA 3.1c would mount: no, no-trailer/);
    expect(verdict("rev30.gp3")).toMatchObject({ wouldMount: true, reason: null });
    expect(verdict("rev30.gp3").remark).toMatch(/rev31.gp3/);
  });
});

describe("a Kingdoms install", () => {
  const expected = readJson(join(FIXTURES, "kingdoms.expected.json")) as Record<"name" | "date", Sources>;

  test.each(["name", "date"] as const)(
    "follows the %s rule, and marks where the other disagrees",
    async (rule) => {
      const workspace = await workspaceOf(join(FIXTURES, "kingdoms"));
      workspace.choose({ settings: { ...DEFAULT_SETTINGS, rule } });
      const { game } = workspace;
      expect(game.profile.id).toBe("kingdoms");
      for (const [path, sources] of Object.entries(expected[rule])) {
        expect(sourcesOf(game, path)).toEqual(sources);
        const [rival] = expected[rule === "name" ? "date" : "name"][path];
        expect(game.files.find(path)?.rivalWinner?.source.name).toBe(
          rival === sources[0] ? undefined : rival,
        );
      }
    },
  );
});

test("a mod's .gp3 chooses its profile, and two leave it stock", async () => {
  const one = await workspaceOf({ "taesc.GP3": { a: "" }, "rev31.gp3": { a: "" } });
  expect([one.game.profile.id, skipped(one.game)]).toEqual(["escalation", { "rev31.gp3": "revision" }]);
  const two = await workspaceOf({ "TAESC.gp3": { a: "" }, "ProTA.gp3": { a: "" } });
  expect(two.game.profile.id).toBe("ta");
});

test("a lone archive opens whatever its name and its trailer", async () => {
  const bytes = await archiveOf({ "a.txt": "a" });
  for (const spec of [{ "mod.bak": bytes }, { "mod.ufo": bytes.subarray(0, -1) }] as Record<
    string,
    Uint8Array
  >[]) {
    const { game } = await workspaceOf(spec);
    expect(game.skipped).toHaveLength(1);
    expect(remarksOn(game, game.files.find("a.txt")!)[0]).toMatch(/would not mount it/);
  }
});

test("an unreadable archive stops no other", async () => {
  const gone = { path: "gone.ufo", size: 0, source: failingSource(sourceChanged()) };
  const game = mountGame(await openSources([gone, ...(await inputsOf({ "b.ufo": { a: "" } }))], SILENT_JOB));
  expect([mounted(game), skipped(game)]).toEqual([["b.ufo"], { "gone.ufo": "unreadable" }]);
});

test("the last of two twins wins, an empty file wins, and a loose unit is remarked on", async () => {
  const { game } = await workspaceOf({
    "a.ufo": { "x.txt": "first", "X.TXT": "last", "e.txt": "", "units/u.fbi": "" },
    "b.ufo": { "e.txt": "full" },
    "Units/U.FBI": "loose",
  });
  expect(game.files.winner("x.txt")?.file.path).toBe("X.TXT");
  expect(sourcesOf(game, "e.txt")).toEqual(["a.ufo", "b.ufo"]);
  expect(remarksOn(game, game.files.find("units/u.fbi")!)[0]).toMatch(/stock game ignores a loose unit file/);
  const [, a, b] = game.files.tally.scores.values();
  expect([a, isFullyHidden(a), isFullyHidden(b)]).toMatchObject([
    { won: 1, lost: 1, unique: 1 },
    false,
    true,
  ]);
});
