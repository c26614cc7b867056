import { expect, test } from "vitest";
import { baseName, cleanTypedPath, extensionOf, folderOf, withoutExtension } from "./paths.ts";

test.each([
  ["units/ARMCOM.FBI", "units/", "ARMCOM.FBI", "fbi", "units/ARMCOM"],
  ["a.tar.gz", "", "a.tar.gz", "gz", "a.tar"],
  ["v1.2/readme", "v1.2/", "readme", "", "v1.2/readme"],
  ["", "", "", "", ""],
])("splits %j", (path, ...parts) => {
  expect([folderOf, baseName, extensionOf, withoutExtension].map((part) => part(path))).toEqual(parts);
});

test.each(["units\\a.fbi", ' "units\\\\a.fbi"\r\n', "/units//a.fbi", ".\\units/a.fbi"])(
  "cleans %j",
  (typed) => {
    expect(cleanTypedPath(typed)).toBe("units/a.fbi");
  },
);
