import { expose, transfer } from "comlink";
import type { Bytes } from "../bytes/source.ts";
import type { PackBatch, UnpackBatch } from "../jobs/batches.ts";
import { packBatch } from "../formats/hapi/kernel/pack.ts";
import { unpackBatch } from "../formats/hapi/kernel/unpack.ts";
import { holdLock } from "./locks.ts";

function handedBack<R extends { input: Bytes; output: Bytes }>(result: R): R {
  return transfer(result, [result.input.buffer, result.output.buffer]);
}

expose({
  holdLock,
  unpack: (batch: UnpackBatch) => handedBack(unpackBatch(batch)),
  pack: (batch: PackBatch) => handedBack(packBatch(batch)),
});
