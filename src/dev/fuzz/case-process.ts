// Runs the cases that fuzz.ts sends, so that a hang or a crash ends only this process.
import { forbidHugeArrays, runCase } from "./run-case.ts";
import { loadTargets } from "./targets.ts";

const targets = await loadTargets();
forbidHugeArrays();
process.on("message", (id: string) => {
  // The answer waits a turn, so that an unhandled rejection is laid to the case that caused it.
  void runCase(targets[id.split(":")[0]], id).then((outcome) => setImmediate(() => process.send?.(outcome)));
});
process.send?.("ready");
