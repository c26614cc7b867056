import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { encodeText } from "../../bytes/text.ts";
import { cobOf } from "../../dev/testing/asset-files.ts";
import { FIXTURES } from "../../dev/testing/samples.ts";
import { parseCob, wordsOf, type Cob } from "../cob/cob.ts";
import { writeCob } from "../cob/write-cob.ts";
import { decompileCob, disassembleCob } from "./decompile.ts";

const [PUSH, ALLOC, RETURN, JUMP, JZ, SLEEP] = [
  0x10021001, 0x10022000, 0x10065000, 0x10064000, 0x10066000, 0x10013000,
];
const ENDING = [PUSH, 0, RETURN];

/** Fails unless it compiles back to the same bytes. */
function decompiled(bytes: Uint8Array) {
  const source = decompileCob(parseCob(bytes));
  expect(cobOf(source.text)).toEqual(new Uint8Array(bytes));
  return source;
}

function made(bodies: Record<string, number[]>, more: Partial<Cob> = {}) {
  const code: number[] = [];
  const scripts = Object.entries(bodies).map(([name, words]) => ({
    name,
    start: code.push(...words) - words.length,
  }));
  const plain = { version: 4, pieces: ["base"], sounds: [], staticCount: 0, understatedBy: 0 };
  return writeCob({ ...plain, scripts, code: Int32Array.from(code), ...more });
}

test("source has blocks, names, brackets and the usual parameters", () => {
  const text = `//@dialect cavedog

#define FALL 4
#define HEALTH 4
#define SFXTYPE_BLACKSMOKE (256 | 2)
#define SMOKE 8

piece base, gun;
static-var static0;

AimPrimary(heading, pitch)
{
	var var2;
	turn gun to x-axis 0 - pitch - <30> speed <12.5>;
	while (get HEALTH < 66 OR (static0 AND !var2))
	{
		if (pitch)
		{
			move gun to z-axis [-2.4] now;
		}
		else if (heading)
		{
			emit-sfx SFXTYPE_BLACKSMOKE from base;
		}
		else
		{
			explode gun type FALL | SMOKE;
		}
	}
	return (1);
}

QueryPrimary(piecenum)
{
	piecenum = gun;
	return (0);
}
`;
  expect(decompiled(cobOf(text))).toMatchObject({
    text,
    outline: [
      { name: "AimPrimary", line: 11 },
      { name: "QueryPrimary", line: 33 },
    ],
  });
});

test.each([
  "if (a) { if (b) sleep 1; } else sleep 2;",
  "if (a) { if (b) sleep 1; else {} }",
  "if (a) { while (b) {} }",
  "while (a) { if (b) { return 1; } }",
  "if (a) return 1;",
  "sleep a - (b - 1) / (2 * a) * -3; sleep (a | b) & ~a ^ 1 XOR (a == b) != 0; sleep !get (get a)(b, 0, 1);",
  "(a + 1); rand(1, 2); get (a + 1); sleep -2147483648; stop-spin p around y-axis decelerate <0.01>;",
])("%s is structured", (body) => {
  expect(decompiled(cobOf(`A(a, b) { ${body} } B() {}`)).unstructured).toEqual([]);
});

test.each([
  ["no-ending", "if (a) return 1;\n//@no-ending\n"],
  ["no-ending", "if (a) return 1; else return 2;\n//@no-ending\n"],
  ["unchecked", "sleep a % 3;"],
  ["unchecked", `sleep ${"a + (".repeat(40)}1${")".repeat(40)};`],
  ["unchecked", "while (a) { var b; }"],
])("a script that the compiler would mend or refuse comes back by //@%s", (pragma, body) => {
  const { text, unstructured } = decompiled(cobOf(`//@dialect spring\nA(a) { ${body} } B() {}`));
  expect([unstructured, text.match(/\/\/@(no-ending|unchecked)/g)]).toEqual([[], [`//@${pragma}`]]);
});

test.each([37, 45])("Cobbler's banner of %i words is kept in a comment", (count) => {
  const banner = [...wordsOf(encodeText('Build by COBBLER */ "\\ \0\r\né'.padEnd(count * 4)))];
  const { text, dialect } = decompiled(made({ A: [...ENDING, ...banner], B: ENDING }));
  expect([dialect, text]).toEqual(["cobbler", expect.stringMatching(/^\/\/@banner "Build by COBBLER.*"$/m)]);
});

test("Scriptor is known by its bare returns, or by its angles", () => {
  expect(decompiled(made({ Empty: [], A: [ALLOC, RETURN] })).text).toMatch(
    /scriptor[^]*no-ending[^]*\treturn;/,
  );
  expect(decompiled(made({ A: [PUSH, 16_380, 0x1000c000, 0, 1, ...ENDING] })).text).toMatch(
    /scriptor[^]*<90> now/,
  );
});

test.each([
  ["a jump into a block", [JUMP, 6, PUSH, 1, JZ, 9, PUSH, 1, SLEEP, ...ENDING]],
  ["a jump to another script", [PUSH, 1, JZ, 9, ...ENDING]],
  ["an unexplained operator", [PUSH, 1, PUSH, 2, 0x10039000, RETURN]],
  ["an unknown word", [0x12345678, ...ENDING]],
  ["a value left over", [PUSH, 1, ...ENDING]],
  ["a piece that is not listed", [0x10006000, 7, ...ENDING]],
  ["a variable that is not declared", [0x10021002, 0, RETURN]],
  ["an instruction cut short", [PUSH]],
  ["a modulo that lacks its values", [0x10034001, ...ENDING]],
])("a script with %s is a listing, and the others are not", (_, words) => {
  const { text, unstructured } = decompiled(made({ Odd: words, Plain: ENDING }));
  expect([unstructured, text]).toEqual([
    ["Odd"],
    expect.stringMatching(/could not be structured[^]*return \(0\)/),
  ]);
});

test("any names, orders, sounds and versions come back", () => {
  const pieces = ["1st arm", "if", "FALL", "base", "BASE", "static0", "speed", "", "é"];
  const explosions = pieces.flatMap((_, piece) => [PUSH, 4, 0x10071000, piece]);
  const scripts = ["b c", "A", "a"].map((name, index) => ({ name, start: [3, 0, 3][index] }));
  decompiled(made({ A: [...ENDING, ...explosions] }, { pieces, scripts, staticCount: 2, version: 77 }));
  const playing = [2, 1].flatMap((sound) => [PUSH, 4, 0x10072000, sound, 0x10024000]);
  decompiled(
    made(
      { A: [...playing, PUSH, 1, 0x10073000, 3, 1, RETURN] },
      { version: 6, sounds: ["unused", "x", "X", 'a "b"'] },
    ),
  );
  decompiled(readFileSync(join(FIXTURES, "assets/short-length.cob")));
});

test("the disassembly has each instruction's address", () => {
  const { text } = disassembleCob(parseCob(cobOf("A() { while (1) turn gun to y-axis 5 now; }")));
  expect(text.split("\n").map((line) => line.trim())).toEqual([
    ...["A()", "0  push 1", "2  jumpIfZero 11", "4  push 5", "6  turnNow gun, y-axis"],
    ...["9  jump 0", "11  push 0", "13  return", ""],
  ]);
});
