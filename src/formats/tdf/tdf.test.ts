import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { decodeText, encodeText } from "../../bytes/text.ts";
import { ASSET_LIMITS } from "../limits.ts";
import { fieldValue, findField, findSection, tdfNumber, type TdfSection } from "./tdf-document.ts";
import { parseTdf } from "./tdf.ts";

const parse = (text: string) => parseTdf(encodeText(text));
const outline = (sections: TdfSection[]): string =>
  sections
    .map((s) => `[${s.name}]{${s.fields.map((f) => `${f.key}=${f.value};`).join("")}${outline(s.sections)}}`)
    .join("");
const problemsOf = (text: string) => parse(text).problems.map((p) => `${p.line} ${p.severity} ${p.kind}`);

const CLEAN = "// unit\n[A]\n{\nName = Café € /* x */ ;\nEmpty=;\nText=one\ntwo;\n[B] { x=1; };\n}\n";

describe("parseTdf", () => {
  it.each([
    ["LF", CLEAN],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["CR", CLEAN.replaceAll("\n", "\r")],
    ["tabs and blank lines", CLEAN.replaceAll("\n", "\t\n\n\t")],
    ["an end-of-file mark and padding", `${CLEAN}\x1a\0\0`],
  ])("reads %s", (_, text) => {
    expect(outline(parse(text).sections)).toBe("[A]{Name=Café €;Empty=;Text=one two;[B]{x=1;}}");
    expect(problemsOf(text)).toEqual([]);
  });

  it.each(["\n", "\r\n", "\r"])("counts lines that end in %j", (end) => {
    const [a] = parse(CLEAN.replaceAll("\n", end)).sections;
    expect([a.line, ...a.fields.map((field) => field.line), a.sections[0].line]).toEqual([2, 4, 5, 6, 8]);
  });

  it("gives byte offsets, past a byte order mark", () => {
    const { sections } = parse("ï»¿[A] { ID = 12 /**/; } ");
    expect(sections.map((section) => ({ ...section, fields: section.fields }))).toEqual([
      {
        ...{ name: "A", line: 1, start: 3, bodyStart: 8, end: 24, sections: [] },
        fields: [{ key: "ID", value: "12", line: 1, start: 9, valueStart: 14, valueEnd: 16 }],
      },
    ]);
  });

  it.each([
    ["ï»¿[A]{x=1;}", "1 warning utf-8-bom", "[A]{x=1;}"],
    ["ÿþ[\0A\0]\0", "1 fatal utf-16", ""],
    ["þÿ\0[\0A\0]", "1 fatal utf-16", ""],
    ["[A]{\nx=1;\0y=2;}", "2 fatal nul-byte", "[A]{x=1;}"],
    ["[A]{\nx=1;\nX=2;}", "3 note repeated-key", "[A]{x=1;X=2;}"],
    ["[A]{\nx=1\ny=2;}", "2 warning swallowed-key", "[A]{x=1 y=2;}"],
    ["[A]{\nx=\ny=2;}", "2 warning swallowed-key", "[A]{x=y=2;}"],
    ["[A]{x=1 y=2;}", "1 warning swallowed-key", "[A]{x=1 y=2;}"],
    ["[A]{x=1\n[B]{y=2;}z=3;}", "1 warning swallowed-key", "[A]{x=1 [B]{y=2;}"],
    ["[A]{[B]{x=1\n}y=2;}", "1 fatal swallowed-key", "[A]{[B]{x=1 }y=2;}}"],
    ["[A]{\n107;\ny=2;}", "2 warning stray-text", "[A]{107; y=2;}"],
    ["oops\n[A]{x=1;y=2;}[B]{}", "1 warning stray-text", "[B]{}"],
    ["[A]{x=1;}\ny=2;z=3;}", "2 warning stray-text", "[A]{x=1;}"],
    ["[A]{}\n}", "2 warning stray-text", "[A]{}"],
    ["[A\n{x=1;}[B]{y=2;}", "1 warning swallowed-section", "[A {x=1;}[B]{y=2;}"],
    ["[A]{}\n/* [B]{}", "2 warning unclosed-comment", "[A]{}"],
    ["[A]{\n/* }", "2 fatal unclosed-comment", "[A]{}"],
    ["[A]{\n[B]{x=1;", "2 fatal unclosed-section", "[A]{[B]{x=1;}}"],
    ["[A]{\nx=1\ny=2\n}", "2 fatal missing-semicolon", "[A]{x=1;y=2;}"],
    ["[A]{x=1;\nthe\nend}", "2 fatal missing-equals", "[A]{x=1;}"],
    ["[A]\nx=1;}[B]{}", "1 fatal missing-brace", "[A]{x=1;}[B]{}"],
    ["[A] oops {x=1;}", "1 fatal missing-brace", "[A]{x=1;}"],
    ["[A\n{x=1;}", "1 fatal missing-bracket", "[A]{x=1;}"],
  ])("gives %j one problem", (text, problem, sections) => {
    expect(problemsOf(text)).toEqual([problem]);
    expect(outline(parse(text).sections)).toBe(sections);
  });

  it("names what was swallowed", () => {
    expect(parse("[A]{x=1\ny=2;\n107;\nz=3;w=4\n}[B]{v=5;}").problems.map((p) => p.message)).toEqual([
      'the value of x has no ";", so it swallows the key y',
      'the stray text "107;" swallows the key z',
      'the value of w has no ";", so it swallows the section [B]',
    ]);
  });

  it("leaves an equals sign in prose alone", () => {
    expect(problemsOf("[A]{Description=Proves that E=mc2;}")).toEqual([]);
  });

  it("bounds size, depth and problems", () => {
    expect(() => parseTdf(new Uint8Array(ASSET_LIMITS.tdfBytes + 1))).toThrow("the limit is 4,194,304");
    expect(problemsOf("[A]{".repeat(100_000))).toEqual(["1 fatal too-deep"]);
    const flood = problemsOf(`[A]{${"x=1;x=2;".repeat(500)}`);
    expect(flood).toHaveLength(ASSET_LIMITS.tdfProblems + 1);
    expect(flood).toContain("1 fatal unclosed-section");
  });

  it("reads any text, and its offsets lie on its values", () => {
    const token = fc.constantFrom(...Array.from("[]{}=; \n\rab\0"), "[A]{", "k=v;", "//", "/*", "*/");
    fc.assert(
      fc.property(fc.array(token, { maxLength: 60, size: "max" }), (tokens) => {
        const bytes = encodeText(tokens.join(""));
        for (const field of parseTdf(bytes).sections.flatMap((section) => section.fields)) {
          const source = decodeText(bytes.subarray(field.valueStart, field.valueEnd));
          if (!/[\r\n/]/.test(source)) expect(source).toBe(field.value);
        }
      }),
      { seed: 1997, numRuns: 5000 },
    );
  });
});

it("finds the last key and the first section, in any case", () => {
  const document = parse("[a]{k=1;K=2;}[A]{k=3;}");
  const section = findSection(document, "A")!;
  expect(fieldValue(section, "k")).toBe("2");
  expect(findField(section, "other")).toBeUndefined();
});

it("reads numbers by their leading digits", () => {
  expect(["12abc", ".4", "-3.5x", "", "abc", "Infinity"].map(tdfNumber)).toEqual([12, 0.4, -3.5, 0, 0, 0]);
});

// A search to the end for each mistake would take hours here.
it.each(["=\n", "a}", "[\n}", "[]x}"])("gets through a largest file of nothing but %j", (mistake) => {
  const { problems } = parseTdf(Buffer.alloc(ASSET_LIMITS.tdfBytes, mistake));
  expect(problems[0]).toMatchObject({ line: 1, severity: "fatal" });
  expect(problems.length).toBeLessThanOrEqual(3 * ASSET_LIMITS.tdfProblems);
});

it("reads each key as it is written", () => {
  for (const key of ["Weapon1", "Weapon", "Weapon12", "weapon1", "Weapon2", "Weapon1"])
    expect(outline(parse(`[A]{Name=x;${key} =y;}`).sections)).toBe(`[A]{Name=x;${key}=y;}`);
  expect(problemsOf("[A]{Name=x;\nWeapon1=y; /* one\ntwo */\nWEAPON1=z;}")).toEqual(["4 note repeated-key"]);
});

it("a key is repeated only within its own section, whatever lies between", () => {
  expect(problemsOf("[A]{x=1;\n[B]{x=2;}\nX=3;}")).toEqual(["3 note repeated-key"]);
  expect(problemsOf("[A]{[B]{x=1;}x=2;[C]{x=3;}}[D]{x=4;}")).toEqual([]);
  const many = Array.from({ length: 70_000 }, (_, index) => `k${index}=${index};`).join("");
  expect(problemsOf(`[A]{${many}\nK69999=0;\nk0=0;}`)).toEqual(["2 note repeated-key"]);
});
