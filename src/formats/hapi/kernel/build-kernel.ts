// Compiles assembly/ into a module of base64, which loads alike in Node, browsers and bundles.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** Run as a command, because importing it would redeclare `Array.at` and more for the whole project. */
const COMPILER = createRequire(import.meta.url).resolve("assemblyscript/bin/asc.js");
/** Warning 112 is of vectors passed to the host, but fires for those passed between our own files too. */
const OPTIONS = ["-O3", "--runtime", "stub", "--enable", "simd", "--disableWarning", "112"];
const GENERATED = join(import.meta.dirname, "generated");
const BINARY = join(GENERATED, "kernel.wasm");

mkdirSync(GENERATED, { recursive: true });
execFileSync(process.execPath, [COMPILER, "assembly/kernel.ts", "--outFile", BINARY, ...OPTIONS], {
  cwd: import.meta.dirname,
  stdio: "inherit",
});
const base64 = readFileSync(BINARY, "base64");
writeFileSync(
  join(GENERATED, "kernel-base64.ts"),
  `// Made by \`npm run build:kernel\`.\nexport const KERNEL_BASE64: string = "${base64}";\n`,
);
