import type { Bytes } from "../../bytes/source.ts";
import type { Definition } from "../../game/definitions.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";

export interface CloneRequest {
  unit: string;
  code: string;
  /** By default, the original's. */
  name?: string;
  builders?: string[];
  copiesWeapons?: boolean;
  copiesWreck?: boolean;
}

export interface Clone {
  files: { path: string; bytes: Bytes }[];
  /** Sentences on what was done, and on what could not be. */
  done: string[];
  warnings: string[];
}

export interface Cloning extends Clone {
  loaded: LoadedGame;
  original: Definition;
  code: string;
  /** The keys of its FBI that change. */
  fields: Map<string, string>;
  work: Work;
}
