import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/text.ts";
import { DraftSources, type Draft } from "../draft/draft-source.ts";
import { contentsOf } from "../formats/hapi/entry-source.ts";
import { requireCount } from "../formats/hapi/limits.ts";
import { inspectArchive } from "../formats/hapi/open-archive.ts";
import type { Job } from "../jobs/job.ts";
import { filesOf } from "../layering/merged-files.ts";
import {
  DEFAULT_SETTINGS,
  mountGame,
  NO_TRIALS,
  type Game,
  type Settings,
  type Trials,
} from "../layering/mount-game.ts";
import { inputId, openSources, type InputFile } from "../layering/open-sources.ts";
import { detectProfile } from "../layering/profiles.ts";
import { versionFor } from "../layering/skip-reasons.ts";
import type { Copy, Source } from "../layering/source.ts";
import { memoryOutput, type CreateOutput } from "./output.ts";

export const MOST_NESTING = 8;

/** What the user has chosen, apart from the files. */
export interface Choices {
  settings: Settings;
  trials: Trials;
  draft?: Draft;
}

/** Names a copy in plain data. It still holds after the same folder is opened again. */
export interface CopyRef {
  source: string;
  path: string;
  twin: number;
}

/** A file that a later one of the same name took the place of. */
export interface Replacement {
  old: InputFile;
  by: InputFile;
}

export function refTo({ source, file, twin }: Copy): CopyRef {
  return { source: source.id, path: file.path, twin };
}

/** What is open, and what follows from it. */
export class Workspace {
  private opened: Source[] = [];
  private nested = new Map<string, { source: Source; depth: number }>();
  private choices: Choices = { settings: DEFAULT_SETTINGS, trials: NO_TRIALS };
  private readonly drafts = new DraftSources();
  private derived: { game?: Game; withoutDraft?: Game; onDisk?: Game } = {};

  constructor(readonly createOutput: CreateOutput = memoryOutput) {}

  /** Opens these in place of all that is open, each batch on top of the last. A cancelled or failed call changes nothing. */
  async open(batches: readonly (readonly InputFile[])[], job: Job): Promise<Replacement[]> {
    const inputs = new Map<string, InputFile>();
    const replaced: Replacement[] = [];
    /** The game's disk ignores case, so a file takes the place of an earlier batch's that differs only in that. */
    const earlier = new Map<string, string>();
    for (const batch of batches) {
      for (const input of batch) {
        const id = inputId(input);
        const oldId = earlier.get(foldCase(id)) ?? id;
        const old = inputs.get(oldId);
        if (old) replaced.push({ old, by: input });
        inputs.delete(oldId);
        earlier.delete(foldCase(id));
        inputs.set(id, input);
      }
      if (batch !== batches.at(-1)) for (const id of batch.map(inputId)) earlier.set(foldCase(id), id);
    }
    this.opened = await openSources([...inputs.values()], job);
    this.nested.clear();
    this.derived = {};
    return replaced;
  }

  choose(choices: Partial<Choices>): void {
    this.choices = { ...this.choices, ...choices };
    this.derived = choices.settings ? {} : { onDisk: this.derived.onDisk };
  }

  /** With the trials and the draft. */
  get game(): Game {
    const { settings, trials, draft } = this.choices;
    if (!draft && trials.off.length + Object.keys(trials.names).length === 0) return this.gameOnDisk;
    return (this.derived.game ??= mountGame([...this.opened, ...this.draftSources()], settings, trials));
  }

  /** With the trials only: the folder that an export will be put in. */
  get gameWithoutDraft(): Game {
    const { settings, trials, draft } = this.choices;
    return draft ? (this.derived.withoutDraft ??= mountGame(this.opened, settings, trials)) : this.game;
  }

  /** With neither. */
  get gameOnDisk(): Game {
    return (this.derived.onDisk ??= mountGame(this.opened, this.choices.settings));
  }

  /** Archives that were opened inside others, or from among the loose files. They are never mounted. */
  get nestedSources(): Source[] {
    return [...this.nested.values()].map(({ source }) => source);
  }

  get allSources(): Source[] {
    return [...this.game.sources, ...this.nestedSources];
  }

  findSource(id: string): Source | undefined {
    return this.nested.get(id)?.source ?? this.game.sources.find((each) => each.id === id);
  }

  source(id: string): Source {
    const source = this.findSource(id);
    if (!source) throw new HpiError("not-found", "that archive is no longer open");
    return source;
  }

  findCopy({ source: id, path, twin }: CopyRef): Copy | undefined {
    const source = this.findSource(id);
    return source && filesOf(source).byKey.get(foldCase(path))?.copies[twin];
  }

  copy(ref: CopyRef): Copy {
    const copy = this.findCopy(ref);
    if (copy) return copy;
    throw new HpiError("not-found", "there is no such file", {
      source: this.source(ref.source).name,
      path: ref.path,
    });
  }

  async openNested(ref: CopyRef): Promise<Source> {
    const { source: outer, file } = this.copy(ref);
    const depth = (this.nested.get(outer.id)?.depth ?? 0) + 1;
    const name = outer.kind === "loose" ? file.path : `${outer.name}/${file.path}`;
    requireCount(depth, MOST_NESTING, `${name}: the depth of archives inside archives`);
    const inspection = await inspectArchive(contentsOf(file), name);
    if (!inspection.archive) throw inspection.error as HpiError;
    const id = `nested:${JSON.stringify([outer.id, file.path, ref.twin])}`;
    const source: Source = { id, kind: "nested", name, files: inspection.archive.entries, inspection };
    this.nested.set(id, { source, depth });
    return source;
  }

  private draftSources(): Source[] {
    const { draft, settings } = this.choices;
    return draft
      ? [this.drafts.sourceOf(draft, versionFor(settings.profile ?? detectProfile(this.opened)))]
      : [];
  }
}
