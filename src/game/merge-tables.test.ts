import { expect, test } from "vitest";
import { decodeText } from "../bytes/text.ts";
import { planFix } from "../check/fixes/plan-fix.ts";
import { checkFolder, findingsOf, like } from "../dev/testing/checking.ts";
import { unit, withBase } from "../dev/testing/made-games.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";

async function merge(name: string, ...texts: string[]) {
  const mods = texts.map(
    (text, at) => [`${at}.ufo`, { [`gamedata/${name}`]: text, [`docs/${at}`]: "x" }] as const,
  );
  const before = await checkFolder(withBase(Object.fromEntries(mods)));
  const { files, left } = await planFix(before, INLINE_WORK);
  return {
    text: files.map(({ bytes }) => decodeText(bytes).replace(/\s/g, "")).at(0),
    left,
    finding: before.findings.find(({ code }) => code === "gamedata-replaced"),
  };
}

const classes = (names: Record<string, string>) =>
  Object.entries(names)
    .map(([number, name]) => `[CLASS${number}]{Name=${name};}`)
    .join("");
const upTo = (count: number, textOf: (number: number) => string) =>
  Array.from({ length: count }, (_, number) => textOf(number)).join("");

test("new movement classes take the lowest free numbers", async () => {
  const own = classes({ 0: "A", 1: "B", 3: "C" });
  expect((await merge("moveinfo.tdf", own, classes({ 0: "A", 3: "X" }), classes({ 3: "Y" }))).text).toBe(
    own + classes({ 2: "X", 4: "Y" }),
  );
});

test("a class that the game does not read holds neither a number nor a name", async () => {
  const own = `${classes({ 0: "A", 40: "X" })}[class0]{Name=Y;}[CLASS01]{Name=Z;}`;
  expect((await merge("moveinfo.tdf", own, classes({ 0: "X", 1: "Y", 32: "UNREAD" }))).text).toBe(
    own + classes({ 1: "X", 2: "Y" }),
  );
  const mod = { ...unit("CART", { MovementClass: "X" }), "gamedata/moveinfo.tdf": own };
  expect(await findingsOf({ "a.ufo": mod })).toEqual([
    like(
      /^warning movement-class: .* X in \[CLASS40\], because it reads only \[CLASS0\] to \[CLASS31\]\..* CART/,
    ),
    like(/^note movement-class: .* Y in \[class0\], because an earlier section has the same number/),
    like(/^note movement-class: .* Z in \[CLASS01\]/),
  ]);
});

test("a 33rd class is refused", async () => {
  const own = upTo(31, (number) => classes({ [number]: `A${number}` }));
  expect((await merge("moveinfo.tdf", own, classes({ 0: "X" }))).text).toBe(own + classes({ 31: "X" }));
  expect(await merge("moveinfo.tdf", own, classes({ 0: "X", 1: "Y" }))).toMatchObject({
    text: undefined,
    left: [like(/not merged: .* no room for Y/)],
    finding: { isFixable: false, advice: like(/only 32 movement classes/) },
  });
});

test("two new sides with one number stay two sides", async () => {
  const sides = (name: string) => `[SIDE0]{name=ARM;}[SIDE1]{name=CORE;}[SIDE2]{name=${name};}`;
  expect((await merge("sidedata.tdf", sides("A"), sides("B"))).text).toBe(`${sides("A")}[SIDE3]{name=B;}`);
});

const builds = (lines: string) => `[CANBUILD]{[LAB]{${lines}}}`;

test("a build list with a gap loses no line", async () => {
  const own = "canbuild1=A;canbuild3=B;";
  expect((await merge("sidedata.tdf", builds(own), builds("canbuild1=X;canbuild2=Y;"))).text).toBe(
    builds(`${own}canbuild2=X;canbuild4=Y;`),
  );
});

test("a build list is not merged past its room", async () => {
  const own = builds(upTo(30, (number) => `canbuild${number + 1}=A${number};`));
  expect(await merge("sidedata.tdf", own, builds("canbuild1=X;"))).toMatchObject({
    text: undefined,
    left: [like(/LAB would build more than the 30/)],
  });
});
