import { expect, test } from "vitest";
import { decodeText, encodeText } from "../bytes/text.ts";
import type { ListedFile } from "../engine/open/server-protocol.ts";
import { ServedEnds } from "./served-ends.ts";

const [FIRST, LOOSE, LAST] = [5, 0, 3].map((end): ListedFile => ["", 100, 0, "", end]);
const ENDS = [
  ["first", "F".repeat(36)],
  ["end", "E".repeat(36)],
];
const BODY = ENDS.flat().join("");

function endsOf(text: string, chunkSize: number, fails = false) {
  let sent = 0;
  const body = new ReadableStream({
    pull(controller) {
      if (sent < text.length) controller.enqueue(encodeText(text.slice(sent, (sent += chunkSize))));
      else if (fails) controller.error(new TypeError("network error"));
      else controller.close();
    },
  });
  const ends = new ServedEnds([FIRST, LOOSE, LAST], Promise.resolve(new Response(body)));
  return (...rows: ListedFile[]) =>
    Promise.all(rows.map(async (row) => (await ends.take(row))?.map((bytes) => decodeText(bytes))));
}

test.each([1, 7, 41, 1000])("each archive gets its ends once, from chunks of %i bytes", async (size) => {
  const take = endsOf(BODY, size);
  expect(await take(LAST, LOOSE, FIRST)).toEqual([ENDS[1], undefined, ENDS[0]]);
  expect(await take(FIRST, LAST)).toEqual([undefined, undefined]);
});

test.each([false, true])(
  "an answer that stops early gives only what came whole (by an error: %s)",
  async (fails) => {
    expect(await endsOf(BODY.slice(0, -1), 7, fails)(FIRST, LAST)).toEqual([ENDS[0], undefined]);
  },
);

test("without an answer, every archive is left to be read by range", async () => {
  expect(await new ServedEnds([FIRST], Promise.resolve(undefined)).take(FIRST)).toBeUndefined();
});
