import { zipSync } from "fflate";
import { mkdirSync, writeFileSync } from "node:fs";
import { EXAMPLE_FOLDER, exampleFiles } from "./example-files.ts";

const PUBLIC = new URL("../../../public/", import.meta.url);
/** A zip holds local times, so a local date gives the same bytes in every time zone. */
const FIXED_DATE = new Date(2000, 0, 1, 12);

const entries = (await exampleFiles()).map(
  ({ path, bytes }) => [`${EXAMPLE_FOLDER}/${path}`, bytes] as const,
);
mkdirSync(PUBLIC, { recursive: true });
writeFileSync(new URL("example.zip", PUBLIC), zipSync(Object.fromEntries(entries), { mtime: FIXED_DATE }));
