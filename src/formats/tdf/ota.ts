import { fieldValue, findSection, tdfNumber, type TdfDocument, type TdfSection } from "./tdf-document.ts";

/** One way to play a map, such as a difficulty or a number of players. */
export interface MapSchema {
  name: string;
  type: string;
  /** In the order of their players. */
  startPositions: StartPosition[];
}

/** In map pixels from the top left. */
export interface StartPosition {
  /** From 1. */
  player: number;
  x: number;
  z: number;
}

/** `[GlobalHeader]` > `[Schema n]` > `[specials]` > children with `specialwhat=StartPosN`. */
export function mapSchemas(ota: TdfDocument): MapSchema[] {
  const schemas = findSection(ota, "GlobalHeader")?.sections.filter(({ name }) =>
    /^schema\s*\d+$/i.test(name),
  );
  return (schemas ?? []).map((schema) => ({
    name: schema.name,
    type: fieldValue(schema, "Type") ?? "",
    startPositions: (findSection(schema, "specials")?.sections ?? [])
      .flatMap(startPosition)
      .sort((a, b) => a.player - b.player),
  }));
}

function startPosition(special: TdfSection): StartPosition[] {
  const player = /^StartPos(\d+)$/i.exec(fieldValue(special, "specialwhat") ?? "")?.[1];
  const coordinate = (key: string): number => tdfNumber(fieldValue(special, key) ?? "");
  return player ? [{ player: Number(player), x: coordinate("XPos"), z: coordinate("ZPos") }] : [];
}
