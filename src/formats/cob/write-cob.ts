import { ByteWriter, paddedText, u32 } from "../../bytes/byte-writer.ts";
import type { Bytes } from "../../bytes/source.ts";
import { writeText } from "../tdf/write-tdf.ts";

const [NEW_LOCAL, PUSH_CONSTANT, POP_LOCAL, RETURN] = [0x10022000, 0x10021001, 0x10023002, 0x10065000];

/** Scripts that each answer a question of the game's with one piece. */
export interface PieceQueries {
  pieces: string[];
  /** For each script's name, its piece. */
  answers: Record<string, string>;
}

export function writeCob({ pieces, answers }: PieceQueries): Bytes {
  const bodies = Object.values(answers).map((piece) =>
    u32(NEW_LOCAL, PUSH_CONSTANT, pieces.indexOf(piece), POP_LOCAL, 0, PUSH_CONSTANT, 0, RETURN),
  );
  const file = new ByteWriter(44);
  const code = file.add();
  const starts = bodies.map((body) => (file.add(body) - code) / 4);
  const text = file.add();
  const nameLists = [Object.keys(answers), pieces].map((names) =>
    names.map((name) => file.add(paddedText(name))),
  );
  const tables = [starts, ...nameLists].map((table) => file.add(u32(...table)));
  return file.finish(u32(4, bodies.length, pieces.length, (text - code) / 4, 0, 0, ...tables, code, text));
}

/** The source of `writeCob`'s code. */
export function writeBos({ pieces, answers }: PieceQueries): Bytes {
  const scripts = Object.entries(answers).map(
    ([name, piece]) => `${name}(piecenum)\n{\n\tpiecenum = ${piece};\n\treturn (0);\n}\n`,
  );
  return writeText([`piece ${pieces.join(", ")};\n`, ...scripts].join("\n"));
}
