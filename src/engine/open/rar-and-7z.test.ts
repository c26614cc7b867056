import { zipSync } from "fflate";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { asBadInput } from "../../bytes/error.ts";
import { memorySource } from "../../bytes/source.ts";
import { noise } from "../../dev/testing/packable-bytes.ts";
import { runCommand, temporaryFolder } from "../../dev/testing/run-command.ts";
import { FIXTURES, sha256 } from "../../dev/testing/samples.ts";
import { crc32 } from "../../formats/hapi/kernel/checksums.ts";
import { cancelled, SILENT_JOB } from "../../jobs/job.ts";
import { memoryOutput } from "../output.ts";
import { unpackFiles } from "./unpack.ts";

const fixture = (name: string) => readFileSync(join(FIXTURES, "zips", name));

function unpack(bytes: Uint8Array, path = "a.rar", createOutput = memoryOutput, job = SILENT_JOB) {
  return unpackFiles({ path, size: bytes.length, source: memorySource(bytes) }, createOutput, job);
}

/** Of the files that can be read. */
async function contentsOf(bytes: Uint8Array, name = "a.rar") {
  const contents: Record<string, Buffer> = {};
  for (const { path, size, source } of (await unpack(bytes, name)).files) {
    const read = await source.read(0, size).catch(asBadInput);
    if (read instanceof Uint8Array) contents[path.slice(name.length + 1)] = Buffer.from(read);
  }
  return contents;
}

/** A RAR 4 of stored files. Each character of a name is one byte. */
function rarOf(files: Record<string, Uint8Array>, { flags = 0, sizeAbove4GB = false } = {}) {
  function block(type: number, blockFlags: number, body: Buffer) {
    const bytes = Buffer.concat([Buffer.from([0, 0, type, 0, 0, 0, 0]), body]);
    bytes.writeUInt16LE(blockFlags, 3);
    bytes.writeUInt16LE(bytes.length, 5);
    bytes.writeUInt16LE(crc32(bytes.subarray(2)) & 0xffff);
    return bytes;
  }
  const entries = Object.entries(files).flatMap(([name, data]) => {
    const fields = Buffer.alloc(33);
    fields.writeUInt32LE(data.length, 0);
    fields.writeUInt32LE(data.length, 4);
    fields.writeUInt32LE(crc32(data), 9);
    fields.set([20, 0x30, name.length], 17);
    fields[29] = Number(sizeAbove4GB);
    return [block(0x74, 0x8100, Buffer.concat([fields, Buffer.from(name, "latin1")])), data];
  });
  const start = [Buffer.from("Rar!\x1a\x07\x00"), block(0x73, flags, Buffer.alloc(6))];
  return Buffer.concat([...start, ...entries, block(0x7b, 0x4000, Buffer.alloc(0))]);
}

const TEXT = Buffer.from("some text");

test.each(["solid-lzma2.7z", "bcj.7z", "bcj2.7z", "ppmd.7z"])("7-Zip's %s opens whole", async (name) => {
  expect(await contentsOf(fixture(name), name)).toEqual({
    "docs/café.txt": Buffer.from("café"),
    "docs/日本😀.txt": Buffer.from("日本"),
    "calls.bin": Buffer.from(Array.from({ length: 3000 }, (_, index) => (index % 5 ? index % 7 : 0xe8))),
    empty: Buffer.alloc(0),
    link: Buffer.from("docs/café.txt"),
  });
  expect((await unpack(fixture(name), name)).files[0].date).toBe(1_000_000_000);
});

test.each([
  ["rar_compress_best", "testdir/LibarchiveAddingTest.html", 20111],
  ["rar_unicode", "表だよ/漢字長いファイル名long-filename-in-漢字.txt", 5],
  ["rar5_solid", "test6.bin", 4096],
  ["rar5_symlink", "symlink.txt", "file.txt".length],
])("%s.rar opens whole", async (name, path, size) => {
  const bytes = fixture(`libarchive/${name}.rar`);
  expect((await unpack(bytes)).damage).toEqual([]);
  expect((await contentsOf(bytes))[path]).toHaveLength(size);
});

test("names are treated as a zip's are", async () => {
  const names = ["units\\a.fbi", "../up", "/root", "./b//c", "C:\\d", "__MACOSX/._x", "Thumbs.db"];
  const files = Object.fromEntries(names.map((name) => [name, TEXT]));
  expect(await contentsOf(rarOf(files))).toEqual(await contentsOf(zipSync(files), "a.zip"));
  expect(await contentsOf(rarOf({ "caf\x82\\\xe1.txt": TEXT }))).toEqual({ "café/ß.txt": TEXT });
});

test("the contents decide the format", async () => {
  expect(await contentsOf(rarOf({ a: TEXT }), "a.zip")).toEqual({ a: TEXT });
  expect(await contentsOf(zipSync({ a: TEXT }), "a.7z")).toEqual({ a: TEXT });
  expect(Object.keys(await contentsOf(rarOf({ "in.zip": zipSync({ a: TEXT }) })))).toEqual(["in.zip"]);
});

test("a damaged file is named, and large and small ones around it are whole", async () => {
  const files = { a: noise(2_500_000), b: TEXT, c: noise(10), d: noise(300_000) };
  const rar = rarOf(files);
  rar[rar.indexOf(TEXT)] ^= 1;
  expect((await unpack(rar)).damage).toEqual(["b: its bytes do not match their checksum"]);
  expect(Object.values(await contentsOf(rar)).map(sha256)).toEqual([files.a, files.c, files.d].map(sha256));
});

test.each([
  ["needs a password", fixture("password.7z")],
  ["needs a password", fixture("password-names.7z")],
  ["needs a password", fixture("libarchive/rar_encryption_data.rar")],
  ["needs a password", fixture("libarchive/rar_encryption_header.rar")],
  ["needs a password", fixture("password-rar5.rar")],
  ["is a hard link", fixture("libarchive/rar5_hardlink.rar")],
  ["one part of a split RAR", fixture("libarchive/rar5_multiarchive_solid.part01.rar")],
  ["one part of a split RAR", rarOf({ a: TEXT }, { flags: 1 })],
  ["solid RAR 4", rarOf({ a: TEXT }, { flags: 8 })],
  ["packed in a way that cannot be unpacked", fixture("deflate64.7z")],
  ["not a 7z archive that can be read", fixture("carts.7z").subarray(0, 300)],
  ["not a RAR archive that can be read", fixture("carts.rar").subarray(0, 300)],
  ["cut short", fixture("libarchive/rar5_solid.rar").subarray(0, -8)],
  ["does not start like one", Buffer.from("<html>")],
  ["it is a game archive", Buffer.from("HAPI....")],
])("refuses: %s (%#)", async (cause, bytes) => {
  await expect(unpack(bytes)).rejects.toThrow(cause);
});

test.each([
  ["it would grow", fixture("bomb.7z")],
  ["its unpacked size", rarOf({ a: TEXT }, { sizeAbove4GB: true })],
])("a bomb is refused before anything is unpacked: %s", async (cause, bytes) => {
  const createOutput = vi.fn(memoryOutput);
  await expect(unpack(bytes, "a.7z", createOutput)).rejects.toThrow(cause);
  expect(createOutput).not.toHaveBeenCalled();
});

test.each(["carts.7z", "carts.rar", "libarchive/rar5_solid.rar", "libarchive/rar5_stored.rar"])(
  "no changed byte in %s gives wrong bytes",
  async (name) => {
    const bytes = fixture(name);
    const sound = Object.values(await contentsOf(bytes)).map(sha256);
    for (let at = 0; at < bytes.length; at += 11) {
      const contents = await contentsOf(Uint8Array.from(bytes).with(at, bytes[at] ^ 16)).catch(
        (error: unknown) => void asBadInput(error),
      );
      for (const read of Object.values(contents ?? {})) expect(sound).toContain(sha256(read));
    }
  },
);

test("cancelling is not taken for damage", async () => {
  const report = () => {
    throw cancelled();
  };
  await expect(unpack(fixture("carts.7z"), "a.7z", memoryOutput, { ...SILENT_JOB, report })).rejects.toThrow(
    "cancelled",
  );
});

test.each(["carts.7z", "carts.rar"])("the commands take %s", async (name) => {
  const path = join(FIXTURES, "zips", name);
  expect((await runCommand("cat", path, "units/oldcart.fbi")).stdout).toContain("MaxDamage=600");
  const game = await temporaryFolder({ "totala1.hpi": { a: "" }, [name]: fixture(name).subarray(0, 300) });
  expect((await runCommand("list", join(game, name))).stderr).toContain(`${name}: it is not a`);
  await runCommand("install", game, path);
  expect((await runCommand("cat", game, "units/oldcart.fbi")).stdout).toContain("MaxDamage=600");
});
