#!/usr/bin/env node
import { createWriteStream, fstatSync } from "node:fs";
import type { Writable } from "node:stream";
import { runProgram } from "./program.ts";

// Into a file, Node's own stream takes a write that the system cut short for a whole one.
const output: Writable = fstatSync(1).isFile()
  ? createWriteStream("", { fd: 1, autoClose: false })
  : process.stdout;
// A failed write is dealt with where it was made.
for (const stream of [output, process.stderr]) stream.on("error", () => undefined);

process.exitCode = await runProgram(process.argv.slice(2), {
  output,
  errors: process.stderr,
  threadScript: new URL(/* @vite-ignore */ "batch-thread.js", import.meta.url),
});
