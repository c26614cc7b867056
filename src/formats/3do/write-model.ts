import { ByteWriter, paddedText, u16, u32 } from "../../bytes/byte-writer.ts";
import type { Bytes } from "../../bytes/source.ts";
import { getOrCreate } from "../../collections/collections.ts";
import { MODEL_UNITS_PER_PIXEL, type Model, type ModelFace } from "./model.ts";

export function writeModel({ pieces, selectionFace }: Model): Bytes {
  const file = new ByteWriter(52);
  const names = new Map<string, number>();
  const addName = (name: string): number => getOrCreate(names, name, () => file.add(paddedText(name)));
  const fixed = (value: number): number => Math.round(value * MODEL_UNITS_PER_PIXEL);

  function faceRecord({ corners, texture, colour }: ModelFace): Bytes {
    const cornerList = file.add(u16(...corners));
    const flags = colour === undefined ? 0 : 1;
    return u32(colour ?? 0, corners.length, 0, cornerList, texture ? addName(texture) : 0, 0, 0, flags);
  }

  function pieceRecord(index: number, nextSibling: number): Bytes {
    const { name, offset, vertices, faces } = pieces[index];
    const firstChild = pieces.reduceRight(
      (sibling, piece, child) => (piece.parent === index ? file.add(pieceRecord(child, sibling)) : sibling),
      0,
    );
    const counts = [vertices.length / 3, faces.length, index === 0 ? selectionFace : -1];
    const lists = [file.add(u32(...Array.from(vertices, fixed))), file.add(...faces.map(faceRecord))];
    return u32(1, ...counts, ...offset.map(fixed), addName(name), 0, ...lists, nextSibling, firstChild);
  }

  return file.finish(pieceRecord(0, 0));
}
