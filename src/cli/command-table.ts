import { Option } from "commander";
import type { CommandRow } from "./command.ts";
import {
  DEFAULT_PORT,
  FOLDER_OPTIONS,
  JSON_OPTION,
  nonEmpty,
  PATTERN_OPTION,
  repeatedOption,
  TARGET_OPTIONS,
  targetOption,
  wholeNumberUpTo,
} from "./options.ts";

/** In the order that --help lists them. */
export const COMMANDS: CommandRow[] = [
  {
    usage: "serve",
    summary: "serve the app on this machine and open it (the default)",
    options: [
      new Option("--port <n>", "the browser keeps drafts for each port")
        .argParser(wholeNumberUpTo(65535))
        .default(DEFAULT_PORT),
      new Option("--no-open", "do not open the browser"),
    ],
    examples: ["serve --port 8080 --no-open"],
    load: () => import("./commands/serve.ts"),
  },
  {
    usage: "info <archive>",
    summary: "show an archive's header, and whether the game would mount it",
    options: [JSON_OPTION],
    examples: ["info mymod.ufo"],
    load: () => import("./commands/info.ts"),
  },
  {
    usage: "list <source>",
    summary: "list the files",
    options: [
      new Option("-v, --verbose", "add sizes, method, source and the verdict"),
      PATTERN_OPTION,
      JSON_OPTION,
      ...FOLDER_OPTIONS,
    ],
    examples: ['list totala1.hpi -v -p "*.fbi"', 'list TA -p "features/**" --json'],
    load: () => import("./commands/list.ts"),
  },
  {
    usage: "cat <source> <path>",
    summary: "write one file to standard output",
    options: FOLDER_OPTIONS,
    examples: ["cat TA units/armcom.fbi"],
    load: () => import("./commands/cat.ts"),
  },
  {
    usage: "extract <source>",
    summary: "unpack files into a folder",
    options: [...TARGET_OPTIONS, PATTERN_OPTION, JSON_OPTION, ...FOLDER_OPTIONS],
    examples: ["extract mymod.ufo -t mymod", 'extract TA -p "*.fbi" -t out --force'],
    writes: true,
    load: () => import("./commands/extract.ts"),
  },
  {
    usage: "flatten <folder>",
    summary: "write every winning file as a loose one",
    options: [...TARGET_OPTIONS, JSON_OPTION, ...FOLDER_OPTIONS],
    examples: ["flatten TA -t flat"],
    writes: true,
    load: () => import("./commands/flatten.ts"),
  },
  {
    usage: "pack <dir>",
    summary: "pack a folder into an archive",
    options: [
      targetOption("file", "the archive to write"),
      new Option("--method <method>", "by default lz77, or zlib in v2").choices(["lz77", "zlib", "none"]),
      new Option("--key <n>", "the cipher's key in v1, 0 to 254 (default: 0xBF)").argParser(
        wholeNumberUpTo(254),
      ),
      new Option("--format <format>", "v2 is for Kingdoms").choices(["v1", "v2"]).default("v1"),
      new Option("--share-identical", "store identical files once"),
      repeatedOption("--exclude <glob>", "leave out the files and folders that match"),
      JSON_OPTION,
    ],
    examples: [
      "pack mymod --target mymod.ufo",
      'pack mymod --target mymod.ufo --exclude "*.psd" --exclude notes/',
      "pack knights --target knights.hpi --format v2",
    ],
    writes: true,
    isHeavy: true,
    load: () => import("./commands/pack.ts"),
  },
  {
    usage: "verify <source>",
    summary: "unpack everything, write nothing, and name the damage",
    options: [JSON_OPTION, ...FOLDER_OPTIONS],
    examples: ["verify mymod.ufo"],
    isHeavy: true,
    load: () => import("./commands/verify.ts"),
  },
  {
    usage: "archives <folder>",
    summary: "show the mount order, and why each other archive is skipped",
    options: [JSON_OPTION, ...FOLDER_OPTIONS],
    examples: ["archives TA", "archives TA --profile escalation --disc cd"],
    load: () => import("./commands/archives.ts"),
  },
  {
    usage: "stats <folder>",
    summary: "show totals, and each source's wins and losses",
    options: [JSON_OPTION, ...FOLDER_OPTIONS],
    examples: ["stats TA"],
    load: () => import("./commands/stats.ts"),
  },
  {
    usage: "which <folder> <path>",
    summary: "show a path's sources, winner first",
    options: [JSON_OPTION, ...FOLDER_OPTIONS],
    examples: ["which TA units/armcom.fbi", "which Kingdoms ai/default.txt --rule date"],
    load: () => import("./commands/which.ts"),
  },
  {
    usage: "definitions <folder>",
    summary: "list the winning definition of each unit, weapon and feature",
    options: [JSON_OPTION, ...FOLDER_OPTIONS],
    examples: ["definitions TA --json"],
    load: () => import("./commands/definitions.ts"),
  },
  {
    usage: "check <source>",
    summary: "find what the game would skip, drop or exit on, and who is to blame",
    options: [
      new Option("--verify", "also unpack every file that the game can read, to find damage"),
      new Option("--fix <file>", "write the fix archive; given a folder, under a name that wins").argParser(
        nonEmpty,
      ),
      new Option("-v, --verbose", "list every note and place"),
      JSON_OPTION,
      ...FOLDER_OPTIONS,
    ],
    examples: ["check TA", "check mymod.ufo --verify --json", "check TA --fix TA"],
    writes: true,
    load: () => import("./commands/check.ts"),
  },
  {
    usage: "mcp <folder>",
    summary: "run a read-only MCP server for the folder on stdio",
    options: FOLDER_OPTIONS,
    examples: ["mcp TA"],
    load: () => import("./commands/mcp.ts"),
  },
];
