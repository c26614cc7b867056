import { expect, test } from "vitest";
import { arrangeDrop } from "./game-root.ts";

const arrange = (paths: string) => arrangeDrop(paths.split(" ").map((path) => ({ path })));

test.each([
  ["a game folder", "TA/a.ufo TA/Backup/b.ufo", "a.ufo Backup/b.ufo"],
  ["archives alone", "a.ufo b.ufo", "a.ufo b.ufo"],
  ["a folder and an archive", "TA/totala1.hpi new.ufo", "totala1.hpi new.ufo"],
  ["the inside of a game folder", "totala1.hpi Backup/b.ufo", "totala1.hpi Backup/b.ufo"],
  ["a units folder", "Units/a.fbi", "Units/a.fbi"],
  ["a plain mod folder", "mod/units/a.fbi", "units/a.fbi"],
  ["a folder of nothing known", "x/y/a.txt", "y/a.txt"],
  ["a folder with two subfolders", "x/a/a.ufo x/b/b.ufo", "a/a.ufo b/b.ufo"],
])("%s", (_, dropped, expected) => {
  const { files, notices } = arrange(dropped);
  expect([files.map(({ path }) => path).join(" "), notices]).toEqual([expected, []]);
});

test("a wrapper gives way to its only subfolder, and says so", () => {
  expect(arrange("GOG/readme.txt GOG/Games/TA/a.ufo")).toEqual({
    files: [{ path: "a.ufo" }],
    title: "TA",
    notices: [
      "GOG holds no archives or game folders, so its subfolder Games/TA was opened, leaving out 1 file outside it.",
    ],
  });
});

test("a game and a units folder, dropped together, make one game", () => {
  const { files } = arrangeDrop([{ path: "TA/totala1.hpi" }, { path: "units/a.fbi" }]);
  expect(files).toEqual([{ path: "totala1.hpi" }, { path: "units/a.fbi" }]);
});
