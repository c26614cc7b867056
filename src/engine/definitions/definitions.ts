import type { TdfSection } from "../../formats/tdf/tdf-document.ts";
import { definitionKey, type DefinitionKind } from "../../game/definition-files.ts";
import { effectiveDefinition, loadStatusOf, loadGame, type LoadStatus } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import { viewOfDefinition, type DefinitionView } from "../views.ts";
import type { Workspace } from "../workspace.ts";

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
  const loaded = await loadGame(game, work);
  const { winner, ignored = [] } = loaded.definitions.byName.get(definitionKey(kind, name)) ?? {};
  const section = effectiveDefinition(loaded, kind, name)?.section;
  const fieldsOf = ({ fields }: TdfSection, prefix = ""): DefinitionDetails["fields"] =>
    fields.map(({ key, value }) => ({ key: prefix + key, value }));
  return {
    all: [...(winner ? [winner] : []), ...ignored].map((each) => {
      const { loads, why } = loadStatusOf(loaded, each);
      return { ...viewOfDefinition(each), isWinner: each === winner, loads, why };
    }),
    fields: section
      ? [...fieldsOf(section), ...section.sections.flatMap((child) => fieldsOf(child, `[${child.name}] `))]
      : [],
  };
}
