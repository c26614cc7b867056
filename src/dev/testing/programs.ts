// Stand-ins for the game's program: Windows files with no code, which hold only the names that we read.
import { unzipSync } from "fflate";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Contents } from "./game-folders.ts";
import { FIXTURES } from "./samples.ts";

/** A whole game folder. "edited" runs NOVA.gp3, and "loader" runs ember.gp3 through its dplayx.dll. */
export function programFolder(name: "stock" | "edited" | "loader"): Contents {
  const all = Object.entries(unzipSync(readFileSync(join(FIXTURES, "cases/programs.zip"))));
  return Object.fromEntries(
    all
      .filter(([path]) => path.startsWith(`${name}/`))
      .map(([path, bytes]) => [path.slice(name.length + 1), bytes]),
  );
}

/** With this text at each offset. */
export function overwritten(file: string | Uint8Array, texts: Record<number, string>) {
  const bytes = Buffer.from(file);
  for (const [offset, text] of Object.entries(texts)) bytes.write(text, Number(offset), "latin1");
  return new Uint8Array(bytes);
}
