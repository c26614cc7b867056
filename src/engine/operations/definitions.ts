import { foldCase } from "../../bytes/text.ts";
import { obtain } from "../../collections/collections.ts";
import type { Work } from "../../formats/hapi/runner.ts";
import { fieldValue } from "../../formats/tdf/tdf.ts";
import { changedDefinitions, changedPaths } from "../../game/changes.ts";
import type { DefinitionKind } from "../../game/definition-files.ts";
import {
  definitionKey,
  readDefinitions,
  type Definitions,
  type NamedDefinitions,
} from "../../game/definitions.ts";
import { isIgnoredLoose } from "../../layering/explain-winner.ts";
import { sortedBy } from "../../layering/source.ts";
import {
  excerpt,
  viewOfCopy,
  viewOfDefinition,
  type CopyView,
  type DefinitionView,
  type Excerpt,
} from "../views.ts";
import type { Workspace } from "../workspace.ts";

export interface DefinitionRow {
  kind: DefinitionKind;
  name: string;
  /** What the game calls it on screen. */
  title: string;
  /** The winner, or the first ignored one where nothing wins. */
  shown: DefinitionView;
  hasWinner: boolean;
  ignored: number;
}

export interface DefinitionsRequest {
  query: string;
  kind?: DefinitionKind;
  contestedOnly: boolean;
  offset: number;
  count: number;
}

export interface DefinitionList {
  rows: DefinitionRow[];
  total: number;
  /** The names that have a winner, whatever the filter. */
  counts: Record<DefinitionKind, number>;
  /** Listed files that could not be read, or not as the game would want them. */
  troubles: Excerpt<{ copy: CopyView; message: string }>;
}

const searchable = new WeakMap<Definitions, { named: NamedDefinitions; text: string }[]>();

function rowOf({ kind, name, winner, ignored }: NamedDefinitions): DefinitionRow {
  const shown = winner ?? ignored[0];
  const title = fieldValue(shown.section, kind === "feature" ? "description" : "name") ?? "";
  return {
    kind,
    name,
    title,
    shown: viewOfDefinition(shown),
    hasWinner: Boolean(winner),
    ignored: ignored.length,
  };
}

export async function definitionList(
  workspace: Workspace,
  request: DefinitionsRequest,
  work: Work,
): Promise<DefinitionList> {
  const definitions = await readDefinitions(workspace.game, work);
  const all = obtain(searchable, definitions, () =>
    sortedBy([...definitions.byName.values()], ({ name }) => foldCase(name)).map((named) => {
      const { name, title, shown } = rowOf(named);
      return { named, text: [name, title, shown.copy.path, shown.copy.sourceName].join("\n").toLowerCase() };
    }),
  );
  const query = request.query.trim().toLowerCase().replaceAll("\\", "/");
  const matches = all.filter(
    ({ named, text }) =>
      named.kind === (request.kind ?? named.kind) &&
      (!request.contestedOnly || named.ignored.length > 0) &&
      text.includes(query),
  );
  const counts = { unit: 0, weapon: 0, feature: 0 };
  for (const { named } of all) if (named.winner) counts[named.kind]++;

  const troubles = definitions.listed.flatMap(({ copy, document: { error, problems } }) => {
    const message =
      error?.reason ?? problems.find(({ kind }) => kind === "utf-16" || kind === "utf-8-bom")?.message;
    return message === undefined ? [] : [{ copy, message }];
  });
  return {
    rows: matches.slice(request.offset, request.offset + request.count).map(({ named }) => rowOf(named)),
    total: matches.length,
    counts,
    troubles: excerpt(troubles, ({ copy, message }) => ({ copy: viewOfCopy(copy), message }), 100),
  };
}

export interface DefinitionDetails {
  winner?: DefinitionView;
  /** The winner's own keys and values. */
  fields: { key: string; value: string }[];
  remark?: string;
  ignored: (DefinitionView & { reason: string })[];
}

export async function definitionDetails(
  workspace: Workspace,
  { kind, name }: { kind: DefinitionKind; name: string },
  work: Work,
): Promise<DefinitionDetails> {
  const { game } = workspace;
  const { winner, ignored = [] } =
    (await readDefinitions(game, work)).byName.get(definitionKey(kind, name)) ?? {};
  return {
    winner: winner && viewOfDefinition(winner),
    fields: winner?.section.fields.map(({ key, value }) => ({ key, value })) ?? [],
    remark:
      winner && isIgnoredLoose(game, winner.copy)
        ? `Published analyses say that the stock game ignores a loose ${kind} file. Pack it into an archive.`
        : undefined,
    ignored: ignored.map((each) => ({ ...viewOfDefinition(each), reason: each.reason })),
  };
}

export interface Handover {
  /** A path, or a definition's kind and name. */
  what: string;
  before?: CopyView;
  after?: CopyView;
}

export interface Handovers {
  paths: Excerpt<Handover>;
  definitions: Excerpt<Handover>;
}

/** What the trials and the draft change, against the folder as it is on disk. */
export async function handovers({ gameOnDisk, game }: Workspace, _: object, work: Work): Promise<Handovers> {
  const [before, after] = [await readDefinitions(gameOnDisk, work), await readDefinitions(game, work)];
  return {
    paths: excerpt(changedPaths(gameOnDisk.files, game.files), (change) => ({
      what: change.path,
      before: change.before && viewOfCopy(change.before),
      after: change.after && viewOfCopy(change.after),
    })),
    definitions: excerpt(changedDefinitions(before.byName, after.byName), (change) => ({
      what: `${change.kind} ${change.name}`,
      before: change.before && viewOfCopy(change.before.copy),
      after: change.after && viewOfCopy(change.after.copy),
    })),
  };
}
