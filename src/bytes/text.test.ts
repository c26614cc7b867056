import { expect, test } from "vitest";
import { compareText, foldCase, raiseCase } from "./letter-case.ts";
import { byteOrderKey, decodeText, encodeText } from "./text.ts";

const EVERY_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => byte);

test("every byte is one character of Windows-1252, and comes back", () => {
  expect(decodeText(Uint8Array.of(0x80, 0x81, 0x9f, 0xe9))).toBe("€\x81Ÿé");
  expect(encodeText(decodeText(EVERY_BYTE))).toEqual(EVERY_BYTE);
});

test.each(["Ж", "🙂", "\x80"])("names %j as foreign to the code page", (character) => {
  expect(() => encodeText(`é${character}`)).toThrow(`has no "${character}"`);
});

test("changes the case of ASCII letters only", () => {
  expect([foldCase("ArmCom"), foldCase("CAFÉ"), raiseCase("straße ÿ")]).toEqual([
    "armcom",
    "cafÉ",
    "STRAßE ÿ",
  ]);
});

test("orders text by its bytes", () => {
  const characters = Array.from(decodeText(EVERY_BYTE));
  const sorted = characters.toReversed().sort((a, b) => compareText(byteOrderKey(a), byteOrderKey(b)));
  expect(sorted).toEqual(characters);
});
