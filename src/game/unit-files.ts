// Everything that a unit asks the game for, followed through its weapons, wrecks, sounds and models.
import { foldCase } from "../bytes/text.ts";
import { obtain } from "../collections/collections.ts";
import { parsing, unlessBad } from "../engine/previews/preview-files.ts";
import { textureIndex } from "../engine/previews/textures.ts";
import { builderOfPage, type BuildOffer } from "../engine/previews/unit-builders.ts";
import { modelTextures } from "../formats/3do/model-mesh.ts";
import { parseModel } from "../formats/3do/model.ts";
import type { Work } from "../formats/hapi/runner.ts";
import { findSection } from "../formats/tdf/tdf.ts";
import { isBaseArchive } from "../layering/game-names.ts";
import { MergedFiles } from "../layering/merged-files.ts";
import type { Game } from "../layering/mount-game.ts";
import type { Copy } from "../layering/source.ts";
import { findDefinition, readDefinitions, type Definition, type Definitions } from "./definitions.ts";
import { readDocuments } from "./documents.ts";
import {
  isDownloadFile,
  nameOfTarget,
  referencesOf,
  referencesOfSection,
  targetKey,
  type Reference,
  type Role,
  type Target,
} from "./references.ts";
import { findTarget, type Location } from "./target-finder.ts";

export interface Need {
  role: Role | "texture" | "build menu";
  name: string;
  /** Absent where the open files lack it. */
  found?: Location;
  /** Whether an archive of the unit's own has to bring it. */
  isBrought: boolean;
}

/** One view of the files, and what they define. */
interface Shelf {
  files: MergedFiles;
  definitions: Definitions;
}

const baseFiles = new WeakMap<MergedFiles, MergedFiles>();

/** What the base game's archives make by themselves. */
export function baseFilesOf({ files, profile }: Game): MergedFiles {
  return obtain(
    baseFiles,
    files,
    () => new MergedFiles(files.sources.filter((source) => isBaseArchive(source, profile))),
  );
}

/** What the sound category that a reference names holds. */
export async function soundsOf({ target }: Reference, game: Game, work: Work): Promise<Reference[]> {
  const copy = target.kind === "sound-category" && game.files.winner(target.path);
  if (!copy) return [];
  const [document] = await readDocuments([copy.file], work);
  const section = findSection(document, target.name);
  return section ? referencesOfSection("sound-category", section, game.profile) : [];
}

export async function needsOfUnit(
  game: Game,
  unit: Definition,
  offers: BuildOffer[],
  work: Work,
): Promise<Need[]> {
  const files = baseFilesOf(game);
  const all = { files: game.files, definitions: await readDefinitions(game, work) };
  const base = { files, definitions: await readDefinitions({ files, profile: game.profile }, work) };
  return new NeedFinder(game, all, base, work).find(unit, offers);
}

class NeedFinder {
  private readonly needs = new Map<string, Need>();
  /** It grows as it is walked. */
  private readonly waiting: Reference[] = [];
  private readonly weaponFiles = new Set<Copy>();

  constructor(
    private readonly game: Game,
    private readonly all: Shelf,
    private readonly base: Shelf,
    private readonly work: Work,
  ) {}

  async find(unit: Definition, offers: BuildOffer[]): Promise<Need[]> {
    const { game } = this;
    const name = foldCase(unit.name);
    this.addOwnFile("unit file", unit.copy);
    const references = referencesOf(unit, game.profile).filter(({ role }) => role !== "unit file");
    for (const reference of references) await this.follow(reference, reference.target.kind === "file");
    for (const reference of this.waiting) await this.follow(reference, false);

    const isMenuArt = (key: string): boolean =>
      key === `anims/${name}_gadget.gaf` ||
      builderOfPage(key, game) === name ||
      key.replace(/\d\.gaf$/, "") === `anims/${name}`;
    const downloads = offers
      .map(({ copy }) => copy)
      .filter(({ file }) => isDownloadFile(file.path, game.profile));
    for (const copy of [...downloads, ...game.files.listing(({ key }) => isMenuArt(key))])
      this.addOwnFile("build menu", copy);
    return [...this.needs.values()];
  }

  private isBase({ source }: Copy): boolean {
    return isBaseArchive(source, this.game.profile);
  }

  private addOwnFile(role: Need["role"], copy: Copy): void {
    const { path } = copy.file;
    const need = { role, name: path, found: { copy }, isBrought: !this.isBase(copy) };
    this.needs.set(targetKey({ kind: "file", path }), need);
  }

  /** A mod's version of the unit's own file is part of the unit. Its version of a shared one is not. */
  private async follow(reference: Reference, isOwn: boolean): Promise<void> {
    const { role, target } = reference;
    if (this.needs.has(targetKey(target))) return;
    await this.work.job.pause();
    const found = await findTarget(target, this.all.files, this.all.definitions, this.work);
    const inBase = await findTarget(target, this.base.files, this.base.definitions, this.work);
    const isBrought = found !== undefined && !this.isBase(found.copy) && (isOwn || !inBase);
    this.needs.set(targetKey(target), { role, name: nameOfTarget(target), found, isBrought });
    // The base game has all that its own things need.
    if (!isBrought) return;

    if (role === "model") await this.addTextures(found.copy);
    for (const sound of await soundsOf(reference, this.game, this.work)) this.waiting.push(sound);
    for (const definition of this.definitionsBroughtBy(target, found.copy))
      this.waiting.push(...referencesOf(definition, this.game.profile));
  }

  /** The game loads every weapon of a file, and exits if the model of any is missing. */
  private definitionsBroughtBy(target: Target, copy: Copy): Definition[] {
    const { definitions } = this.all;
    if (target.kind === "feature") return [findDefinition(definitions, "feature", target.name) as Definition];
    if (target.kind !== "weapon" || this.weaponFiles.has(copy)) return [];
    this.weaponFiles.add(copy);
    return definitions.listed.find((file) => file.copy === copy)?.definitions ?? [];
  }

  private async addTextures({ file }: Copy): Promise<void> {
    const model = await unlessBad(() => parsing(parseModel)(file, this.work));
    const index = await textureIndex(this.all.files, this.work);
    const baseIndex = await textureIndex(this.base.files, this.work);
    for (const name of model ? modelTextures(model) : []) {
      const copy = index.get(name)?.copy;
      const isBrought = copy !== undefined && !baseIndex.has(name);
      this.needs.set(`texture:${name}`, { role: "texture", name, found: copy && { copy }, isBrought });
    }
  }
}
