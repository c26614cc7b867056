// Installs the package as users do. Every build runs in a copy, so this checkout's dist/ and lib/ stay as they are.
import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { build, type Rolldown } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import manifest from "../../package.json";
import { IS_WINDOWS } from "../../src/dev/testing/run-command.ts";
import { FIXTURES, readEntryTable, sha256 } from "../../src/dev/testing/samples.ts";
import { serveApp } from "../../src/dev/testing/served-app.ts";

const PROJECT = resolve(import.meta.dirname, "../..");
const top = fs.mkdtempSync(join(tmpdir(), "hpi-install-"));
afterAll(() => fs.rmSync(top, { recursive: true, force: true }));

/** As a user's shell has it, without what npm and vitest add. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle)|GIT_(DIR|INDEX_FILE)$|VITEST|NODE_ENV$)/.test(name),
  ),
);

async function run(cwd: string, program: string, ...words: string[]) {
  // On Windows, npm and the programs that it installs are batch files, which only a shell starts.
  const shell = IS_WINDOWS && program !== process.execPath;
  const [file, ...rest] = [program, ...words].map((word) =>
    shell && word.includes(" ") ? `"${word}"` : word,
  );
  const { stdout } = await promisify(execFile)(file, rest, { cwd, env, shell }).catch((error: unknown) => {
    throw new Error(`${String(error)}\n${(error as { stdout: string }).stdout}`);
  });
  return stdout;
}

function typeCheck(folder: string, ...words: string[]) {
  return run(
    folder,
    join(PROJECT, "node_modules/.bin/tsc"),
    "--noEmit",
    "--strict",
    "--skipDefaultLibCheck",
    ...words,
  );
}

/** Commits the working tree as it is now to a repository of its own, and gives that one's URL. */
async function snapshot() {
  const repository = join(top, "snapshot.git");
  await run(top, "git", "init", "--bare", repository);
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  const options = ["--git-dir", repository, "--work-tree", ".", ...settings.flatMap((each) => ["-c", each])];
  await run(PROJECT, "git", ...options, "add", "--all");
  await run(PROJECT, "git", ...options, "commit", "--no-verify", "--message", "All");
  return pathToFileURL(repository).href;
}

async function tarballOf(url: string) {
  const clone = join(top, "clone");
  await run(top, "git", "clone", url, clone);
  fs.symlinkSync(join(PROJECT, "node_modules"), join(clone, "node_modules"), "junction");
  await run(clone, "npm", "pack");
  return join(clone, `${manifest.name}-${manifest.version}.tgz`);
}

async function install(way: string, what: string) {
  const folder = join(top, way);
  fs.mkdirSync(folder);
  await run(
    folder,
    "npm",
    "install",
    "--prefix",
    folder,
    "--prefer-offline",
    "--no-audit",
    "--no-fund",
    what,
  );
}

// Side by side, since each takes a whole build.
beforeAll(async () => {
  const url = await snapshot();
  await Promise.all([install("git", `git+${url}`), tarballOf(url).then((file) => install("tarball", file))]);
}, 900_000);

describe.each(["tarball", "git"])("installed by %s", (way) => {
  const folder = join(top, way);
  const installed = join(folder, "node_modules/hpi-explorer");
  const bin = join(folder, "node_modules/.bin/hpi-explorer");

  test("installs what runs in Node, and no more", () => {
    const lib = join(installed, "lib");
    const code = fs
      .readdirSync(lib)
      .flatMap((file) => (file.endsWith(".js") ? fs.readFileSync(join(lib, file), "utf8") : []));
    const imports = code.join("").matchAll(/(?:^import .*|import\()"(?!node:|\.)((?:@[\w.-]+\/)?[\w.-]+)/gm);
    expect([...new Set([...imports].map((match) => match[1]))].sort()).toEqual(
      Object.keys(manifest.dependencies),
    );
    for (const path of ["../react", "../vite", "src"])
      expect(fs.existsSync(join(installed, path))).toBe(false);
  });

  test("serves the app", async () => {
    const address = await serveApp(IS_WINDOWS ? join(installed, "lib/cli.js") : bin);
    const page = await (await fetch(address)).text();
    expect(page).toContain("HPI Explorer");
    expect((await fetch(new URL(/src="([^"]+\.js)"/.exec(page)![1], address))).status).toBe(200);
  });

  test("extracts and repacks an archive", async () => {
    const archive = "chunk-edges.ufo";
    await run(folder, bin, "extract", join(FIXTURES, "odd", archive), "-t", "first");
    // Large enough to start the worker threads.
    fs.writeFileSync(join(folder, "first/large"), new Uint8Array(8_000_000));
    await run(folder, bin, "pack", "first", "--target", "again.ufo");
    await run(folder, bin, "extract", "again.ufo", "-t", "second");
    const entries = readEntryTable(join(FIXTURES, "odd.entries.tsv")).filter(
      (row) => row.archive === archive,
    );
    const hashes = entries.map(({ path }) => sha256(fs.readFileSync(join(folder, "second", path))));
    expect(hashes).toEqual(entries.map(({ hash }) => hash));
    expect(hashes).toHaveLength(11);
  });

  test("opens a 7z, and has the notices of what unpacks it", async () => {
    expect(await run(folder, bin, "cat", join(FIXTURES, "zips/carts.7z"), "units/oldcart.fbi")).toContain(
      "MaxDamage=600",
    );
    expect(fs.readFileSync(join(installed, "dist/third-party-notices.txt"), "utf8")).toContain("libarchive");
  });

  test("runs and type-checks the library's example", async () => {
    const manual = fs.readFileSync(join(installed, "docs/reference/library.md"), "utf8");
    const example = /```js\n([^]*?)```/.exec(manual)![1];
    fs.cpSync(join(FIXTURES, "gog"), join(folder, "TA"), { recursive: true });
    fs.writeFileSync(join(folder, "example.mjs"), example);
    expect(await run(folder, process.execPath, "example.mjs")).toContain("ARMCOM.FBI comes from rev31.gp3");
    expect(await run(folder, bin, "cat", "tough.ufo", "units/armcom.fbi")).toContain("MaxDamage=9000;");

    fs.writeFileSync(join(folder, "example.mts"), `${example}// @ts-expect-error\nawait openArchive(1);\n`);
    const types = ["--types", "node", "--typeRoots", join(PROJECT, "node_modules/@types")];
    await typeCheck(folder, "example.mts", "--module", "nodenext", ...types);
  });

  test("gives a bundler the browser's types", async () => {
    const code = `import { HpiError, openArchive, type Archive } from "hpi-explorer";
        export const codeOf = (error: unknown): string => (error instanceof HpiError ? error.code : "");
        // @ts-expect-error
        export const inner = (error: HpiError) => error.at;
        export const archive: Archive = await openArchive(new Blob());
        // @ts-expect-error
        await openArchive("a path");`;
    fs.writeFileSync(join(folder, "page.ts"), code);
    await typeCheck(folder, "page.ts", "--module", "esnext", "--moduleResolution", "bundler");
  });

  test("bundles for a browser with no Node imports", async () => {
    const entry = join(folder, "page.js");
    fs.writeFileSync(entry, 'export * from "hpi-explorer";');
    const [{ output }] = (await build({
      configFile: false,
      root: folder,
      logLevel: "silent",
      build: { write: false, lib: { entry, formats: ["es"] }, rolldownOptions: { external: /^node:/ } },
    })) as Rolldown.RolldownOutput[];
    const imports = output.flatMap((chunk) =>
      chunk.type === "chunk" ? [...chunk.imports, ...chunk.dynamicImports] : [],
    );
    expect(imports.filter((name) => !output.some(({ fileName }) => fileName === name))).toEqual([]);
    expect(JSON.stringify(output)).not.toContain("archive_read_new_memory");
    expect(output[0].exports.toSorted()).toEqual([
      "HpiError",
      "mountFolder",
      "openArchive",
      "pack",
      "parseTdf",
      "setTdfField",
    ]);
  });
});
