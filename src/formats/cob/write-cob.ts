import { ByteWriter, paddedText, u32 } from "../../bytes/byte-writer.ts";
import type { Bytes } from "../../bytes/source.ts";
import { bytesOfWords, COB_VERSION, type Cob } from "./cob.ts";

/** Header; code; script starts; pointers to the names of scripts, pieces and sounds; those names. */
export function writeCob({ version, scripts, pieces, sounds, staticCount, code, understatedBy }: Cob): Bytes {
  const hasSounds = version === COB_VERSION.kingdoms;
  const file = new ByteWriter(hasSounds ? 52 : 44);
  const codeOffset = file.add(bytesOfWords(code));
  const startsOffset = file.add(u32(...scripts.map(({ start }) => start)));

  const lists = [scripts.map(({ name }) => name), pieces, sounds];
  const textOffset = file.add() + 4 * lists.flat().length;
  const text = new ByteWriter(textOffset);
  const [scriptsOffset, piecesOffset, soundsOffset] = lists.map((names) =>
    file.add(u32(...names.map((name) => text.add(paddedText(name))))),
  );
  file.add(text.finish(new Uint8Array(0)));

  const counts = [scripts.length, pieces.length, Math.max(code.length - understatedBy, 0), staticCount, 0];
  const offsets = [startsOffset, scriptsOffset, piecesOffset, codeOffset, textOffset];
  return file.finish(
    u32(version, ...counts, ...offsets, ...(hasSounds ? [soundsOffset, sounds.length] : [])),
  );
}
