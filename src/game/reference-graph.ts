import { asBadInput } from "../bytes/error.ts";
import { baseName, withoutExtension } from "../bytes/paths.ts";
import { obtain } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { contentsOf } from "../formats/hapi/entry-source.ts";
import type { Work } from "../formats/hapi/runner.ts";
import type { TdfDocument, TdfSection } from "../formats/tdf/tdf.ts";
import { readTntFeatureNames } from "../formats/tnt/tnt.ts";
import { mapConcurrently } from "../jobs/concurrency.ts";
import type { Copy } from "../layering/source.ts";
import { findDefinition } from "./definitions.ts";
import { readDocuments } from "./documents.ts";
import type { Install, TextFile } from "./install.ts";
import { referencesOfSection, terrainOf, type Referrer, type Role, type Target } from "./references.ts";

const MAPS_AT_ONCE = 8;

/** Something that a unit, a map or the like asks the game for. */
export interface Need {
  owner: Referrer | "map";
  name: string;
  role: Role | "terrain";
  target: Target;
  copy: Copy;
  line?: number;
  /** Where it is written, if in text. */
  text?: { document: TdfDocument; section: TdfSection; key: string };
  /** Of a dropped unit, or of a feature that nothing uses: the game never asks. */
  isDormant: boolean;
}

/** Yields the needs of one section or map at a time. */
export async function* needsOf(install: Install, work: Work): AsyncGenerator<Need[]> {
  const { read, units, ignoredLoose, downloads, definitions, game } = install;
  const of = (
    owner: Referrer,
    name: string,
    { copy, document }: TextFile,
    section: TdfSection,
    isDormant = false,
  ): Need[] =>
    referencesOfSection(owner, section, game.profile).map(({ role, target, field: { line, key } }) => ({
      owner,
      name,
      role,
      target,
      copy,
      line,
      text: { document, section, key },
      isDormant,
    }));

  // A set that grows as it is walked, so that it takes in what used features turn into.
  const usedFeatures = new Set<TdfSection>();
  const noteUse = (needs: Need[]): Need[] => {
    for (const { target, isDormant } of needs) {
      const feature =
        target.kind === "feature" && !isDormant && findDefinition(definitions, "feature", target.name);
      if (feature) usedFeatures.add(feature.section);
    }
    return needs;
  };

  const loaded = new Set([...units, ...read.weapon]);
  for (const file of [...read.unit, ...read.weapon, ...ignoredLoose]) {
    for (const { kind, name, section } of file.definitions)
      yield noteUse(of(kind, name, file, section, !loaded.has(file)));
  }
  for (const needs of await needsOfMaps(install, work)) yield noteUse(needs);

  const features = new Map(
    read.feature.flatMap((file) => file.definitions.map(({ section }) => [section, file] as const)),
  );
  for (const section of usedFeatures)
    yield noteUse(of("feature", section.name, features.get(section) as TextFile, section));
  for (const [section, file] of features) {
    const wins = findDefinition(definitions, "feature", section.name)?.section === section;
    if (wins && !usedFeatures.has(section)) yield of("feature", section.name, file, section, true);
  }

  for (const file of downloads) {
    for (const section of file.document.sections) yield of("menu-entry", file.copy.file.path, file, section);
  }
  const copy = game.files.winner(`${game.profile.folders.gamedata}/sound.tdf`);
  if (!copy) return;
  const [document] = await readDocuments([copy.file], work);
  for (const section of document.sections)
    yield of("sound-category", section.name, { copy, document }, section);
}

const featureNames = new WeakMap<GameFile, Promise<string[]>>();

/** A terrain that cannot be read names nothing; the full verify reports damage. */
function featureNamesOf(file: GameFile): Promise<string[]> {
  return obtain(featureNames, file, () =>
    readTntFeatureNames(contentsOf(file)).catch((error: unknown) => (asBadInput(error), [])),
  );
}

function needsOfMaps({ game: { files } }: Install, { job }: Work): Promise<Need[][]> {
  const maps = files.listing(({ key }) => /^maps\/[^/]*\.ota$/.test(key)).filter(({ file }) => file.size > 0);
  let done = 0;
  return mapConcurrently(maps, MAPS_AT_ONCE, async (copy): Promise<Need[]> => {
    await job.pause();
    job.report({ label: "Reading maps", done: done++, total: maps.length });
    const common = {
      owner: "map" as const,
      name: withoutExtension(baseName(copy.file.path)),
      isDormant: false,
    };
    const target = terrainOf(copy.file.path);
    const terrain = "path" in target && files.winner(target.path);
    if (!terrain) return [{ ...common, role: "terrain", target, copy }];
    return (await featureNamesOf(terrain.file))
      .filter(Boolean)
      .map((name) => ({ ...common, role: "feature", target: { kind: "feature", name }, copy: terrain }));
  });
}
