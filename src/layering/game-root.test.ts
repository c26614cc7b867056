import { expect, test } from "vitest";
import { inputsOf, type FolderSpec } from "../dev/testing/game-folders.ts";
import { SILENT_JOB } from "../jobs/job.ts";
import { gatherParts } from "./download-parts.ts";
import { findRoots } from "./game-root.ts";

async function arrange(dropped: string | FolderSpec, wanted: string[] = []) {
  const spec =
    typeof dropped === "string" ? Object.fromEntries(dropped.split(" ").map((path) => [path, ""])) : dropped;
  const { roots, title } = findRoots(await inputsOf(spec));
  const gathered = await Promise.all(roots.map((root) => gatherParts(root, { wanted }, SILENT_JOB)));
  return {
    title,
    paths: gathered.flatMap(({ files }) => files.map(({ path }) => path)).join(" "),
    notices: [...roots, ...gathered].flatMap(({ notices }) => notices),
    alternatives: gathered.flatMap(({ parts }) => parts.filter(({ isChosen }) => !isChosen)),
  };
}

test.each([
  ["a game folder", "TA/totala1.hpi TA/Backup/b.ufo TA/Maps/m.ufo", "totala1.hpi Backup/b.ufo Maps/m.ufo"],
  ["a Kingdoms folder", "K/Data.hpi K/Mods/b.hpi", "Data.hpi Mods/b.hpi"],
  [
    "a game folder with only its program",
    "TA/TotalA.exe TA/a.ufo TA/Backup/b.ufo",
    "TotalA.exe a.ufo Backup/b.ufo",
  ],
  ["archives alone", "a.ufo b.ufo", "a.ufo b.ufo"],
  ["a folder and an archive", "TA/totala1.hpi new.ufo", "totala1.hpi new.ufo"],
  ["the inside of a game folder", "totala1.hpi Backup/b.ufo", "totala1.hpi Backup/b.ufo"],
  ["the same with a zip", "TotalA.exe totala1.hpi old.zip/b.ufo", "TotalA.exe totala1.hpi old.zip/b.ufo"],
  ["the base game and a zipped mod", "totala1.hpi mod.zip/b.ufo", "b.ufo totala1.hpi"],
  ["a game and a units folder", "TA/totala1.hpi units/a.fbi", "totala1.hpi units/a.fbi"],
  ["a units folder", "Units/a.fbi", "Units/a.fbi"],
  ["a plain mod folder", "mod/units/a.fbi", "units/a.fbi"],
  ["a folder of nothing known", "x/y/a.txt", "y/a.txt"],
])("%s", async (_, dropped, paths) => {
  expect(await arrange(dropped)).toMatchObject({ paths, notices: [] });
});

test("a wrapper gives way to the only subfolder that holds anything, and says so", async () => {
  expect(await arrange("GOG/readme.txt GOG/Screenshots/a.png GOG/Games/TA/a.ufo")).toMatchObject({
    paths: "a.ufo",
    title: "TA",
    notices: [
      "GOG holds no archives or game folders at its top, so its subfolder Games/TA was opened, leaving out 2 files outside it.",
    ],
  });
});

test.each([
  [
    "under a wrapper with a game folder's name",
    "m.zip/Units/Cool.ufo m.zip/Units/a.txt",
    "Cool.ufo Units/a.txt",
  ],
  ["in a folder of maps", "Maps/a.ufo Maps/b.ufo Maps/c.kmp", "a.ufo b.ufo Maps/c.kmp"],
  ["in two subfolders", "x/a/a.ufo x/b/deep/b.ufo", "a.ufo b.ufo"],
  [
    "beside an overhaul's patch and program",
    "m.zip/rev31.gp3 m.zip/TotalA.exe m.zip/More/a.ufo",
    "rev31.gp3 TotalA.exe a.ufo",
  ],
])("a mod's archives mount %s", async (_, dropped, paths) => {
  expect(await arrange(dropped)).toMatchObject({
    paths,
    notices: [expect.stringMatching(/^Mounted \d archives? from the subfolders/)],
    alternatives: [],
  });
});

test("of archives with one name, one mounts, and any other can be preferred", async () => {
  const dropped = "m/mod.ufo m/Easy/mod.ufo m/Hard/MOD.ufo";
  expect(await arrange(dropped)).toMatchObject({
    paths: "mod.ufo Easy/mod.ufo Hard/MOD.ufo",
    alternatives: [
      { path: "Easy/mod.ufo", rival: "mod.ufo" },
      { path: "Hard/MOD.ufo", rival: "mod.ufo" },
    ],
  });
  expect((await arrange(dropped, ["Hard/", "Easy/"])).paths).toBe("m/mod.ufo Easy/mod.ufo MOD.ufo");
});

test("archives with mostly the same paths are alternatives, but not a patch or two maps", async () => {
  const [units, scenery] = [
    { a: "", b: "", c: "" },
    { d: "", e: "", f: "" },
  ];
  const { paths } = await arrange({
    "m/1/easy.ufo": units,
    "m/2/hard.ufo": { ...units, more: "" },
    "m/3/patch.ufo": { a: "" },
    "m/4/isle.ufo": { ...scenery, "maps/isle.tnt": "" },
    "m/5/dune.ufo": { ...scenery, "maps/dune.tnt": "" },
  });
  expect(paths).toBe("easy.ufo 2/hard.ufo patch.ufo isle.ufo dune.ufo");
});
