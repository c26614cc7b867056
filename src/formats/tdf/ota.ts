import {
  fieldValue,
  findField,
  findSection,
  tdfNumber,
  type TdfDocument,
  type TdfField,
  type TdfSection,
} from "./tdf-document.ts";

/** One way to play a map, such as a difficulty or a number of players. */
export interface MapSchema {
  name: string;
  line: number;
  type: string;
  aiProfile?: TdfField;
  features: SchemaFeature[];
  /** In the order of their players. */
  startPositions: StartPosition[];
}

/** In map pixels from the top left. */
export interface StartPosition {
  /** From 1. */
  player: number;
  line: number;
  x: number;
  z: number;
  /** XPos and ZPos, as written. */
  fields: TdfField[];
}

/** The largest number in the header's list, such as `numplayers=2, 4, 8`. */
export function mostPlayers(ota: TdfDocument): { count: number; line: number } | undefined {
  const header = findSection(ota, "GlobalHeader");
  const field = header && findField(header, "numplayers");
  const counts = field?.value.match(/\d+/g)?.map(Number);
  return field && counts ? { count: counts.reduce((a, b) => Math.max(a, b)), line: field.line } : undefined;
}

/** `[GlobalHeader]` > `[Schema n]` > `[specials]` > children with `specialwhat=StartPosN`. */
export function mapSchemas(ota: TdfDocument): MapSchema[] {
  const schemas = findSection(ota, "GlobalHeader")?.sections.filter(({ name }) =>
    /^schema\s*\d+$/i.test(name),
  );
  return (schemas ?? []).map((schema) => ({
    name: schema.name,
    line: schema.line,
    aiProfile: findField(schema, "aiprofile"),
    features: schemaFeatures(schema),
    type: fieldValue(schema, "Type") ?? "",
    startPositions: (findSection(schema, "specials")?.sections ?? [])
      .flatMap(startPosition)
      .sort((a, b) => a.player - b.player),
  }));
}

function startPosition(special: TdfSection): StartPosition[] {
  const player = /^StartPos(\d+)$/i.exec(fieldValue(special, "specialwhat") ?? "")?.[1];
  const coordinate = (key: string): number => tdfNumber(fieldValue(special, key) ?? "");
  const fields = ["XPos", "ZPos"].flatMap((key) => findField(special, key) ?? []);
  return player
    ? [{ player: Number(player), line: special.line, x: coordinate("XPos"), z: coordinate("ZPos"), fields }]
    : [];
}

/** A feature that a schema places, with its top left cell. */
export interface SchemaFeature {
  name: string;
  line: number;
  column: number;
  row: number;
}

function schemaFeatures(schema: TdfSection): SchemaFeature[] {
  return (findSection(schema, "features")?.sections ?? []).flatMap((feature) => {
    const name = findField(feature, "Featurename");
    const [column, row] = ["XPos", "ZPos"].map((key) =>
      Math.trunc(tdfNumber(fieldValue(feature, key) ?? "")),
    );
    return name?.value ? { name: name.value, line: name.line, column, row } : [];
  });
}
