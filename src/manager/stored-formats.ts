// The files that we keep in a game folder. docs/reference/managed-folder.md has their layout.
import * as z from "zod/mini";
import { asBadInput, HpiError } from "../bytes/error.ts";
import type { Bytes } from "../bytes/source.ts";
import { requireSize } from "../formats/hapi/limits.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { isMovablePath, NEW_FOLDER } from "./folder-paths.ts";

const VERSION = 1;
export const MAX_RECORD_BYTES = 16 * 1024 * 1024;

// A journal may have come with a downloaded folder, so it is trusted no more than a request is.
const PATH = z.string().check(z.refine(isMovablePath));
const MOVE = z.object({
  from: PATH,
  to: PATH.check(z.refine((path) => !path.startsWith(NEW_FOLDER))),
  size: z.int(),
  /** Another archive had the same name but for case, as only some disks allow. */
  hasTwin: z.optional(z.boolean()),
});

export const NEW_STEP = z.object({
  kind: z.enum(["install", "apply", "sets", "undo"]),
  title: z.string(),
  /** All at once: one may take the place that another leaves. */
  moves: z.array(MOVE),
  undoes: z.optional(z.array(z.int())),
});
const STEP = z.extend(NEW_STEP, {
  number: z.int(),
  date: z.int(),
  owner: z.string().check(z.regex(/^\w+$/)),
});
const MEMBER = z.object({ name: z.string(), size: z.optional(z.int()), date: z.optional(z.int()) });
const SETS = z.object({ sets: z.array(z.object({ name: z.string(), archives: z.array(MEMBER) })) });

export type Move = z.infer<typeof MOVE>;
export type NewStep = z.infer<typeof NEW_STEP>;
export type Step = z.infer<typeof STEP>;
export type ModSet = z.infer<typeof SETS>["sets"][number];

export function writeRecord(record: Step | { sets: ModSet[] }): Bytes {
  return new TextEncoder().encode(`${JSON.stringify({ version: VERSION, ...record }, null, 2)}\n`);
}

/** `advice` says what to do where it is damaged. */
async function readRecord<T>(
  { path, size, source }: InputFile,
  schema: z.ZodMiniType<T>,
  advice?: string,
): Promise<T> {
  const damaged = (cause: string): HpiError =>
    new HpiError("damaged", advice ? `${cause}. ${advice}` : cause, { path });
  requireSize(size, MAX_RECORD_BYTES, path);
  const bytes = await source.read(0, size).catch((error: unknown) => {
    throw asBadInput(error).at({ path });
  });
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw damaged("it is cut short or is not JSON in UTF-8");
  }
  const { version } = (json ?? {}) as { version?: unknown };
  if (typeof version === "number" && version > VERSION)
    throw new HpiError("version", "a later release wrote it; update HPI Explorer", { path });
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0].path.join(".") || "all of it";
  throw damaged(`${field} is wrong or missing`);
}

export function readStep(file: InputFile, advice?: string): Promise<Step> {
  return readRecord(file, STEP, advice);
}

export async function readSets(file: InputFile): Promise<ModSet[]> {
  return (await readRecord(file, SETS, "Correct it, or delete it to start again with no mod sets.")).sets;
}
