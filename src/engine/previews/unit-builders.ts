import { foldCase } from "../../bytes/text.ts";
import type { Work } from "../../formats/hapi/runner.ts";
import { fieldValue, findSection, type TdfSection } from "../../formats/tdf/tdf.ts";
import { readDocuments } from "../../game/documents.ts";
import { isDownloadFile } from "../../game/references.ts";
import type { Game } from "../../layering/mount-game.ts";
import type { Copy } from "../../layering/source.ts";

/** A place where a builder is said to build a unit. */
export interface BuildOffer {
  builder: string;
  copy: Copy;
  line: number;
}

/** The builder whose page of buttons this is, in lower case: `guis/<builder><n>.gui`. */
export function builderOfPage(key: string, { profile }: Game): string | undefined {
  const [, folder, builder] = /^([^/]+)\/([^/]+)\d\.gui$/.exec(key) ?? [];
  return folder === foldCase(profile.folders.guis) ? builder : undefined;
}

/** From download files, from the builders' own pages, and from the list that the computer players use. */
export async function buildOffers(game: Game, unit: string, work: Work): Promise<BuildOffer[]> {
  const { files, profile } = game;
  const isUnit = (name = ""): boolean => foldCase(name) === foldCase(unit);
  const offers: BuildOffer[] = [];

  async function search(
    keep: (key: string) => boolean,
    buildersIn: (section: TdfSection, copy: Copy) => [builder: string | undefined, line: number][],
  ): Promise<void> {
    const copies = files.listing(({ key }) => keep(key));
    const documents = await readDocuments(
      copies.map(({ file }) => file),
      work,
    );
    for (const [index, copy] of copies.entries()) {
      for (const [builder, line] of documents[index].sections.flatMap((section) => buildersIn(section, copy)))
        if (builder) offers.push({ builder, copy, line });
      await work.job.pause();
    }
  }

  await search(
    (key) => isDownloadFile(key, profile),
    (entry) => (isUnit(fieldValue(entry, "UNITNAME")) ? [[fieldValue(entry, "UNITMENU"), entry.line]] : []),
  );
  await search(
    (key) => builderOfPage(key, game) !== undefined,
    (gadget, { file }) =>
      isUnit(fieldValue(findSection(gadget, "COMMON") ?? gadget, "name"))
        ? [[builderOfPage(foldCase(file.path), game), gadget.line]]
        : [],
  );
  await search(
    (key) => key === foldCase(`${profile.folders.gamedata}/sidedata.tdf`),
    ({ name, sections }) =>
      (foldCase(name) === "canbuild" ? sections : []).flatMap((list) =>
        list.fields
          .filter(({ value }) => isUnit(value))
          .map(({ line }): [string, number] => [list.name, line]),
      ),
  );
  return offers;
}
