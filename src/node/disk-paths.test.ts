// Each test has the system answer as Windows is reported to.
import fs from "node:fs";
import { join, parse } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { temporaryFolder, textsIn } from "../dev/testing/run-command.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { ensureFolder } from "./disk-paths.ts";
import { packFolder } from "./pack-folder.ts";

const failing = (code: string) => () => {
  throw Object.assign(new Error(code), { code });
};

afterEach(() => void vi.restoreAllMocks());

test("a drive's root is not made again", () => {
  vi.spyOn(fs, "mkdirSync").mockImplementation(failing("EPERM"));
  expect(() => ensureFolder(parse(process.cwd()).root)).not.toThrow();
});

test("a drive that cannot give a real path is packed all the same", async () => {
  const top = await temporaryFolder({ "in/a.txt": "A", "m.ufo": "old" });
  const native = vi.spyOn(fs.realpathSync, "native").mockImplementation(failing("EISDIR"));
  expect(await packFolder(join(top, "in"), join(top, "m.ufo"), { force: true }, INLINE_WORK)).toMatchObject({
    files: 1,
  });
  expect(native).toHaveBeenCalled();
});

test.each(["EPERM", "EBUSY"])(
  "an archive that the game holds open (%s) stays, and the cause is named",
  async (code) => {
    const top = await temporaryFolder({ "in/a.txt": "A", "m.ufo": "old" });
    vi.spyOn(fs, "renameSync").mockImplementation(failing(code));
    await expect(
      packFolder(join(top, "in"), join(top, "m.ufo"), { force: true }, INLINE_WORK),
    ).rejects.toThrow(/m\.ufo: .*If the game or another program has it open/);
    expect(textsIn(top)).toEqual({ "in/a.txt": "A", "m.ufo": "old" });
  },
);
