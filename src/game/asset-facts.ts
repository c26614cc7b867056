// What the check needs to know of a picture, model, script, animation, sound or map, found without decoding it.
import { Cursor } from "../bytes/cursor.ts";
import { asBadInput } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { baseName, extensionOf, withoutExtension } from "../bytes/paths.ts";
import { memorySource, type Bytes, type ByteSource } from "../bytes/source.ts";
import { getOrCreate } from "../collections/collections.ts";
import { readModelOutline, type ModelOutline } from "../formats/3do/model.ts";
import { parseCob } from "../formats/cob/cob.ts";
import { otherKindOf, startsAsText } from "../formats/file-kinds.ts";
import { decodeGafFrame, GAF_ENCODING } from "../formats/gaf/gaf-frame.ts";
import { listGaf, readGafEntries, type GafFrameHeader } from "../formats/gaf/gaf.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { contentsOf } from "../formats/hapi/entry-source.ts";
import { readWholeFiles } from "../formats/hapi/read-files.ts";
import { ASSET_LIMITS } from "../formats/limits.ts";
import { greyPalette } from "../formats/pal/palette.ts";
import { requireGamePcx } from "../formats/pcx/pcx.ts";
import { readTntSize, TNT_VERSION } from "../formats/tnt/tnt.ts";
import { parseWav } from "../formats/wav/wav.ts";
import { cachedAsync, cacheStore } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import type { Copy } from "../layering/source.ts";
import { countOf } from "../wording/format.ts";
import { readBuildMenus } from "./build-menus.ts";
import { gafContents } from "./gaf-files.ts";
import type { LoadedGame } from "./loaded-game.ts";
import { allUsages, type Usage } from "./reference-graph.ts";
import { buttonArtOf, isTextureFile, type Role } from "./references.ts";

/** Larger files are read by range, or not at all. */
const MAX_WHOLE_BYTES = 2 * 1024 * 1024;

export interface AssetFacts {
  /** Why the game cannot use it. */
  fault?: string;
  /** Its only fault is that it is in a format of the other game. */
  isForKingdoms?: boolean;
  /** How it is unlike any of the game's own, where it is not known what comes of that. */
  oddity?: string;
  /** Without case: a model's pieces, the pieces that a script names, or a GAF's entries. */
  names?: ReadonlySet<string>;
  /** A model's. */
  faces?: Omit<ModelOutline, "pieces">;
  /** Of a GAF that was read whole. */
  hasPackedFrames?: boolean;
  /** A map's, in cells. */
  size?: { width: number; height: number };
}

const foldedSet = (names: string[]): Set<string> => new Set(names.map(foldCase));

async function inspectGaf(bytes: Bytes): Promise<AssetFacts> {
  const source = memorySource(bytes);
  const entries = await readGafEntries(source, await listGaf(source));
  const frames = entries.flatMap((entry) => entry.frames);
  const hasPackedFrames = frames.some(({ encoding }) => encoding === GAF_ENCODING.packed);
  const facts = { names: foldedSet(entries.map(({ name }) => name)), hasPackedFrames };
  // Only the frame that lies last can be the one that a cut runs through.
  const last = frames.reduce<GafFrameHeader | undefined>(
    (a, b) => (a && a.dataOffset > b.dataOffset ? a : b),
    undefined,
  );
  if (!last) return facts;
  if (last.encoding > GAF_ENCODING.packed)
    return { fault: "it has Kingdoms' 16-bit colour", isForKingdoms: true };
  if (last.encoding === GAF_ENCODING.packed || last.subFrameCount > 0)
    return decodeGafFrame(source, last, greyPalette()).then(() => facts);
  const isCut = last.dataOffset + last.width * last.height > bytes.length;
  return isCut ? { fault: "its last frame is cut short" } : facts;
}

async function inspectLargeGaf(source: ByteSource): Promise<AssetFacts> {
  return { names: foldedSet((await listGaf(source)).map(({ name }) => name)) };
}

async function inspectTnt(source: ByteSource): Promise<AssetFacts> {
  if (source.size >= 4 && new Cursor(await source.read(0, 4)).u32() === TNT_VERSION.early) return {};
  const { game, ...size } = await readTntSize(source);
  return game === "ta" ? { size } : { fault: "it is a map for TA: Kingdoms", isForKingdoms: true };
}

function inspectModel(bytes: Bytes): AssetFacts {
  const { pieces, ...faces } = readModelOutline(bytes);
  return { names: foldedSet(pieces), faces };
}

function inspectCob(bytes: Bytes): AssetFacts {
  return bytes.some(Boolean)
    ? { names: foldedSet(parseCob(bytes).pieces) }
    : { fault: "it holds only zeros" };
}

function inspectWav(bytes: Bytes): AssetFacts {
  const { cutShort, channels, bitsPerSample } = parseWav(bytes);
  if (cutShort) return { fault: "it holds fewer samples than it declares" };
  if (channels <= 2 && bitsPerSample <= 16) return {};
  return {
    oddity: `it has ${countOf(channels, "channel")} of ${bitsPerSample} bits, and the game's own sounds have at most 2 of 16`,
  };
}

const INSPECTORS = new Map<string, (bytes: Bytes) => AssetFacts | Promise<AssetFacts>>([
  ["pcx", (bytes) => (requireGamePcx(bytes), {})],
  ["3do", inspectModel],
  ["cob", inspectCob],
  ["wav", inspectWav],
  ["gaf", inspectGaf],
  ["tnt", (bytes) => inspectTnt(memorySource(bytes))],
]);

export async function inspectBytes(extension: string, bytes: Bytes): Promise<AssetFacts> {
  if (bytes.length === 0) return { fault: "it is empty" };
  const inspect = async (): Promise<AssetFacts> => (await INSPECTORS.get(extension)?.(bytes)) ?? {};
  const facts = await inspect().catch(asFault);
  if (!facts.fault && extension !== "wav") return facts;
  // A sound with no header can be any bytes.
  const other = otherKindOf(bytes, extension) ?? (extension !== "wav" && startsAsText(bytes) && "text");
  if (!other) return facts;
  return {
    fault: `it is ${other === "text" && extension === "cob" ? "source text that has not been compiled" : other}`,
  };
}

function asFault(error: unknown): AssetFacts {
  return { fault: asBadInput(error).reason };
}

const factStore = cacheStore(() => new WeakMap<GameFile, AssetFacts>());

/** Each file is read once for as long as it is open. Ask in listing order, which reads fastest. */
async function inspectAssets(files: readonly GameFile[], work: Work): Promise<void> {
  const known = factStore(work);
  const unread = files.filter((file) => !known.has(file));
  const isRanged = ({ path, size }: GameFile): boolean =>
    size > MAX_WHOLE_BYTES && ["gaf", "tnt"].includes(extensionOf(path));
  const whole = unread.filter((file) => !isRanged(file) && file.size <= ASSET_LIMITS.wholeFileBytes);
  for await (const read of readWholeFiles(whole, work, { label: "Reading art and scripts" })) {
    const { file, error } = read;
    known.set(file, error ? { fault: error.reason } : await inspectBytes(extensionOf(file.path), read.bytes));
  }
  for (const file of unread.filter(isRanged)) {
    const isGaf = extensionOf(file.path) === "gaf";
    const facts = isGaf ? inspectLargeGaf(gafContents(file, work)) : inspectTnt(contentsOf(file));
    known.set(file, await facts.catch(asFault));
  }
}

export async function inspectAsset(file: GameFile, work: Work): Promise<AssetFacts> {
  await inspectAssets([file], work);
  return factStore(work).get(file) ?? {};
}

/** An asset that the game loads, and the first thing that asks for it. */
export interface UsedAsset extends AssetFacts {
  copy: Copy;
  role: Role;
  usage?: Usage;
  /** All that ask for it. */
  users: Usage[];
}

const TEXT_ROLES: Role[] = ["unit file", "AI profile"];

export const inspectUsedAssets = cachedAsync(
  async (loaded: LoadedGame, work: Work): Promise<Map<GameFile, UsedAsset>> => {
    const { files } = loaded.game;
    const used = new Map<GameFile, UsedAsset>();
    function use(key: string, role: Role, usage?: Usage): void {
      const copy = files.winner(key);
      const asset = copy && getOrCreate(used, copy.file, () => ({ copy, role, usage, users: [] }));
      if (usage) asset?.users.push(usage);
    }
    for (const { usages, isDormant } of await allUsages(loaded, work)) {
      for (const usage of isDormant ? [] : usages)
        if (usage.target.kind === "file" && !TEXT_ROLES.includes(usage.role))
          use(usage.key, usage.role, usage);
    }
    await work.job.pause();
    const { downloads, pages } = await readBuildMenus(loaded, work);
    for (const { name } of downloads) use(foldCase(buttonArtOf(name).path), "button");
    for (const { copy } of pages) use(`anims/${withoutExtension(baseName(copy.file.path))}.gaf`, "button");
    for (const { file } of files.listing(({ key }) => isTextureFile(key), "textures"))
      use(file.path, "texture");

    const copies = files.inListingOrder(Array.from(used.values(), ({ copy }) => copy));
    await inspectAssets(
      copies.map(({ file }) => file),
      work,
    );
    for (const [file, asset] of used) Object.assign(asset, factStore(work).get(file));
    return used;
  },
);
