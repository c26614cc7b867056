// A worker thread's whole program. It says that it is ready, then answers requests in the order that they came.
import { parentPort } from "node:worker_threads";
import type { PackBatch, UnpackBatch } from "../jobs/batches.ts";
import { packBatch } from "../formats/hapi/kernel/pack.ts";
import { unpackBatch } from "../formats/hapi/kernel/unpack.ts";

export type BatchRequest = { unpack: UnpackBatch } | { pack: PackBatch };

parentPort?.on("message", (request: BatchRequest) => {
  const result = "unpack" in request ? unpackBatch(request.unpack) : packBatch(request.pack);
  parentPort?.postMessage(result, [result.input.buffer, result.output.buffer]);
});
parentPort?.postMessage("ready");
