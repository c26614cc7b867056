// Compiles assembly/ into a module of base64, which loads alike in Node, browsers and bundles.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import asc from "assemblyscript/asc";

const FOLDER = import.meta.dirname;
/** Warning 112 is of vectors passed to the host, but fires for those passed between our own files too. */
const OPTIONS = ["-O3", "--runtime", "stub", "--enable", "simd", "--disableWarning", "112"];

function save(name: string, contents: Uint8Array | string): void {
  if (name !== "kernel.wasm") return;
  const base64 = Buffer.from(contents).toString("base64");
  mkdirSync(join(FOLDER, "generated"), { recursive: true });
  writeFileSync(
    join(FOLDER, "generated", "kernel-base64.ts"),
    `// Made by \`npm run build:kernel\`.\nexport const KERNEL_BASE64: string = "${base64}";\n`,
  );
}

const { error } = await asc.main(
  ["assembly/kernel.ts", "--baseDir", FOLDER, "-o", "kernel.wasm", ...OPTIONS],
  {
    stderr: process.stderr,
    writeFile: save,
  },
);
if (error) throw error;
