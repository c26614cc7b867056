import { expect, it } from "vitest";
import { encodeText } from "../../bytes/text.ts";
import { mapSchemas } from "./ota.ts";
import { parseTdf } from "./tdf.ts";

it("lists each schema's start positions by player", () => {
  const ota = `[globalheader]{ [SCHEMA 0]{ type=Network 1; [Specials]{
    [special0]{ specialwhat=StartPos10; XPos=5; ZPos=6; }
    [special1]{ specialwhat=Other; }
    [special2]{ SpecialWhat=startpos2; xpos=70; zpos=80; } } } [Schema 1]{} [other]{} }`;
  const startPositions = [
    { player: 2, x: 70, z: 80 },
    { player: 10, x: 5, z: 6 },
  ];
  expect(mapSchemas(parseTdf(encodeText(ota)))).toMatchObject([
    { name: "SCHEMA 0", type: "Network 1", startPositions },
    { name: "Schema 1", type: "", startPositions: [] },
  ]);
});
