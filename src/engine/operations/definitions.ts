import { foldCase } from "../../bytes/letter-case.ts";
import type { Work } from "../../formats/hapi/runner.ts";
import type { TdfSection } from "../../formats/tdf/tdf-document.ts";
import type { DefinitionKind } from "../../game/definition-files.ts";
import { definitionKey, displayNameOf, type NamedDefinitions } from "../../game/definitions.ts";
import {
  effectiveDefinition,
  loadStatusOf,
  readInstall,
  type Install,
  type LoadStatus,
} from "../../game/install.ts";
import { cached } from "../../jobs/result-cache.ts";
import { sortedBy } from "../../layering/sort-order.ts";
import {
  capList,
  viewOfCopy,
  viewOfDefinition,
  type CappedList,
  type CopyView,
  type DefinitionView,
} from "../views.ts";
import type { Workspace } from "../workspace.ts";

export interface DefinitionRow {
  kind: DefinitionKind;
  name: string;
  /** What the game calls it on screen. */
  title: string;
  /** The one that the game uses; or else the winner, or the first ignored one. */
  shown: DefinitionView;
  /** "replaced" where the game uses another than the listed winner. */
  status: "loads" | "replaced" | "not loaded";
  /** Why the listed winner does not load. */
  why?: string;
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
  troubles: CappedList<{ copy: CopyView; message: string }>;
}

function rowOf(install: Install, { kind, name, winner, ignored }: NamedDefinitions): DefinitionRow {
  const first = winner ?? ignored[0];
  const { loads, why, replacement } = loadStatusOf(install, first);
  const shown = replacement ?? first;
  const status = loads ? "loads" : replacement ? "replaced" : "not loaded";
  return {
    kind,
    name,
    title: displayNameOf(shown),
    shown: viewOfDefinition(shown),
    status,
    why,
    ignored: ignored.length,
  };
}

const searchable = cached((install: Install) =>
  sortedBy([...install.definitions.byName.values()], ({ name }) => foldCase(name)).map((named) => {
    const { name, title, shown, status } = rowOf(install, named);
    const text = [name, title, shown.copy.path, shown.copy.sourceName, status === "loads" ? "" : status];
    return { named, text: text.join("\n").toLowerCase() };
  }),
);

export async function definitionList(
  workspace: Workspace,
  request: DefinitionsRequest,
  work: Work,
): Promise<DefinitionList> {
  const install = await readInstall(workspace.game, work);
  const { definitions } = install;
  const all = searchable(install, work);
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
    rows: matches
      .slice(request.offset, request.offset + request.count)
      .map(({ named }) => rowOf(install, named)),
    total: matches.length,
    counts,
    troubles: capList(troubles, ({ copy, message }) => ({ copy: viewOfCopy(copy), message }), 100),
  };
}

export interface RankedDefinition extends DefinitionView, Pick<LoadStatus, "loads" | "why"> {
  /** It is the first of its name that the game lists. */
  isWinner: boolean;
}

export interface DefinitionDetails {
  /** The listed winner first. */
  all: RankedDefinition[];
  /** Of the one that the game uses, or else of the winner. */
  fields: { key: string; value: string }[];
}

export async function definitionDetails(
  { game }: Workspace,
  { kind, name }: { kind: DefinitionKind; name: string },
  work: Work,
): Promise<DefinitionDetails> {
  const install = await readInstall(game, work);
  const { winner, ignored = [] } = install.definitions.byName.get(definitionKey(kind, name)) ?? {};
  const section = effectiveDefinition(install, kind, name)?.section;
  const fieldsOf = ({ fields }: TdfSection, prefix = ""): DefinitionDetails["fields"] =>
    fields.map(({ key, value }) => ({ key: prefix + key, value }));
  return {
    all: [...(winner ? [winner] : []), ...ignored].map((each) => {
      const { loads, why } = loadStatusOf(install, each);
      return { ...viewOfDefinition(each), isWinner: each === winner, loads, why };
    }),
    fields: section
      ? [...fieldsOf(section), ...section.sections.flatMap((child) => fieldsOf(child, `[${child.name}] `))]
      : [],
  };
}
