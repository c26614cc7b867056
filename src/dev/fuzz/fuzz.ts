import { InvalidArgumentError, Option, program } from "commander";
import { fork, type ChildProcess } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { sumOf } from "../../collections/collections.ts";
import { countOf } from "../../wording/format.ts";
import type { Outcome } from "./run-case.ts";
import { TARGET_NAMES } from "./targets.ts";

const HANG_SECONDS = 10;
const HEAP_MEGABYTES = 512;
/** How long a target runs before the next has its turn. An archive has far more to get wrong than a palette. */
const turnMilliseconds = (target: string): number => (target.startsWith("archive") ? 1200 : 200);

let child: ChildProcess | undefined;

async function startChild(): Promise<ChildProcess> {
  const execArgv = [...process.execArgv, `--max-old-space-size=${HEAP_MEGABYTES}`];
  const started = fork(new URL("case-process.ts", import.meta.url), { execArgv });
  await once(started, "message");
  return started;
}

async function runWatched(id: string): Promise<Outcome> {
  const running = (child ??= await startChild());
  return new Promise((resolve) => {
    const timer = setTimeout(() => running.kill("SIGKILL"), HANG_SECONDS * 1000);
    function settle(outcome: Outcome): void {
      clearTimeout(timer);
      running.off("message", settle).off("exit", died);
      resolve(outcome);
    }
    function died(): void {
      child = undefined;
      settle({
        kind: "fault",
        detail: running.killed ? `no answer in ${HANG_SECONDS} s` : "the process died",
      });
    }
    running.on("message", settle).on("exit", died).send(id);
  });
}

async function fuzz(targets: string[], seed: string, minutes: number): Promise<number> {
  console.log(`Fuzzing for ${countOf(minutes, "minute")} with seed ${seed}.`);
  const tallies = targets.map((target) => ({ target, cases: 0, read: 0, refused: 0, fault: 0 }));
  const end = Date.now() + minutes * 60_000;
  while (Date.now() < end) {
    for (const summarizeCounts of tallies) {
      const turnEnd = Date.now() + turnMilliseconds(summarizeCounts.target);
      while (Date.now() < turnEnd) {
        const id = `${summarizeCounts.target}:${seed}:${summarizeCounts.cases++}`;
        const outcome = await runWatched(id);
        summarizeCounts[outcome.kind]++;
        if (outcome.kind === "fault")
          console.log(`${outcome.detail}\nReplay: npm run fuzz -- --replay ${id}\n`);
      }
    }
  }
  console.table(Object.fromEntries(tallies.map(({ target, ...counts }) => [target, counts])));
  const faults = sumOf(tallies, ({ fault }) => fault);
  console.log(
    `${countOf(
      sumOf(tallies, ({ cases }) => cases),
      "case",
    )}, ${countOf(faults, "fault")}.`,
  );
  return faults;
}

async function replay(id: string): Promise<number> {
  if (!TARGET_NAMES.includes(id.split(":")[0])) program.error(`error: "${id}" is not TARGET:SEED:NUMBER`);
  const outcome = await runWatched(id);
  console.log(outcome.kind === "fault" ? outcome.detail : `No fault: the input was ${outcome.kind}.`);
  return Number(outcome.kind === "fault");
}

function positiveNumber(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("It must be a number above 0.");
  return Number(text);
}

const options = program
  .name("npm run fuzz --")
  .description(
    "Feeds mutated archives and assets to the parsers. Anything but data or an HpiError is a fault.",
  )
  .option("--minutes <number>", "how long to run", positiveNumber, 10)
  .option("--seed <text>", "decides every case (default: random)")
  .addOption(new Option("--target <names...>", "only these parsers").choices(TARGET_NAMES))
  .option("--replay <case>", "run one case again, as a fault's report names it")
  .parse()
  .opts<{ minutes: number; seed?: string; target?: string[]; replay?: string }>();

const faults = options.replay
  ? await replay(options.replay)
  : await fuzz(options.target ?? TARGET_NAMES, options.seed ?? String(randomInt(1e9)), options.minutes);
child?.disconnect();
process.exitCode = faults > 0 ? 1 : 0;
