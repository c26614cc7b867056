// Which files from outside cannot go into the draft as they are.
import { ignoringBadInput } from "../bytes/error.ts";
import { extensionOf } from "../bytes/paths.ts";
import { blobSource } from "../bytes/source.ts";
import type { Work } from "../formats/hapi/runner.ts";
import { isTextPalette } from "../formats/pal/palette.ts";
import { isTextPath } from "../formats/text-files.ts";
import { artKindOf, gamePathFor } from "../game/art-paths.ts";
import { inspectAsset } from "../game/asset-facts.ts";
import type { Profile } from "../layering/profiles.ts";

/** A file that is held back until the user says what to do with it. */
export interface Misfit {
  name: string;
  file: Blob;
  /** Where it would go as it is, and where once converted. */
  ownPath: string;
  path: string;
  /** A clause. */
  why: string;
  /** Absent where we cannot convert it. */
  becomes?: "picture" | "sound" | "palette";
}

const OTHER_FORMAT =
  /^it is (a|an) (PNG|JPEG|GIF|BMP|MP3|MP4|Ogg|FLAC|AIFF)|24-bit colour|not plain PCM|rows are padded/;

/** `name` is the file's own, and `ownPath` the path that it is to have in the draft. */
export async function misfitOf(
  name: string,
  file: Blob,
  ownPath: string,
  profile: Profile,
  work: Work,
): Promise<Misfit | undefined> {
  const path = gamePathFor(ownPath, profile) ?? ownPath;
  const [from, to] = [name, path].map((each) => extensionOf(each).replace("jpeg", "jpg"));
  const [kind, source] = [artKindOf(path, profile), blobSource(file)];
  const head = await ignoringBadInput(() => source.read(0, Math.min(file.size, 16)));
  const isPalette = to === "pal" && head !== undefined && isTextPalette(head);
  const { fault, oddity } = kind ? await inspectAsset({ path, size: file.size, source }, work) : {};
  const isSameKind = from === to || to === "" || (isTextPath(path) && (isTextPath(name) || from === ""));
  const why = isPalette
    ? "it is a palette in text, which the game cannot read"
    : fault && OTHER_FORMAT.test(fault)
      ? fault
      : isSameKind
        ? oddity
        : `it is ${from ? `a .${from} file` : "a file of no known kind"}, and the game needs a .${to}`;
  if (!why) return undefined;
  return {
    name,
    file,
    ownPath,
    path,
    why,
    becomes: isPalette ? "palette" : kind === "sound" ? "sound" : kind && "picture",
  };
}
