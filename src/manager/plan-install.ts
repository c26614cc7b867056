// Plans that put a mod in the folder. An update takes out all of the old version.
import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { extensionOf, withoutExtension } from "../bytes/paths.ts";
import type { ByteSource } from "../bytes/source.ts";
import { groupBy } from "../collections/collections.ts";
import type { Work } from "../jobs/work.ts";
import { isBaseArchiveName } from "../layering/game-names.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { countOf, listOf } from "../wording/format.ts";
import { hashOfSource } from "./content-hashes.ts";
import { describeUpdate } from "./describe-update.ts";
import { isTopArchive, randomId } from "./folder-paths.ts";
import { recordOfFile, type FolderState } from "./folder-state.ts";
import { freeName, isNamedAs, versionsIn, type InstalledMod } from "./installed-mods.ts";
import { requireArchiveName } from "./plan-switches.ts";
import { Plan } from "./plan.ts";
import { membersOf } from "./set-members.ts";
import type { FileRecord, ModVersion } from "./stored-formats.ts";

const MAX_NAME_LENGTH = 100;

export interface NewArchive {
  name: string;
  source: ByteSource;
  /** Where it lies in the folder already, and only has to move. */
  file?: InputFile;
}

export interface NewMod {
  /** What it is called unless the user says. */
  defaultName: string;
  name?: string;
  archives: NewArchive[];
  /** The id of the draft that it is packed from, and those of the user's other drafts. */
  draft?: { id: string; others: string[] };
  /** Where it is known to be a version of this one. */
  replaces?: InstalledMod;
  /** For the title, where that is not "updated". */
  deed?: string;
}

type Hashed = NewArchive & { hash: string };

/** Such a mod stays, or is at most switched off. */
function isOfOtherDraft({ version }: InstalledMod, { draft }: NewMod): boolean {
  return version?.draft !== undefined && (draft?.others.includes(version.draft) ?? false);
}

export async function planInstall(state: FolderState, mods: readonly NewMod[], work: Work): Promise<Plan> {
  const plan = new Plan(state, "install", "");
  const names = mods.flatMap(({ archives }) => archives.map(({ name }) => name));
  names.forEach(requireArchiveName);
  const twice = [...groupBy(names, foldCase).values()].find(({ length }) => length > 1);
  if (twice) throw new HpiError("bad-name", `Two of the archives to install are named ${twice[0]}.`);

  const [titles, handled] = [new Array<string>(), new Set<InstalledMod>()];
  for (const mod of mods) titles.push(await addMod(plan, mod, handled, work));
  plan.bringBackBaseArchives();
  plan.title = titles.length > 3 ? `Install ${countOf(titles.length, "mod")}` : titles.join("; ");
  return plan;
}

/** The installed mods that it is a new version of, the surest first. */
async function earlierVersionsOf(
  mod: NewMod,
  archives: Hashed[],
  candidates: InstalledMod[],
  state: FolderState,
  work: Work,
): Promise<InstalledMod[]> {
  const mods = candidates.filter((each) => !each.isBase && !isOfOtherDraft(each, mod));
  const nameOf = (each: InstalledMod): string => foldCase(each.version?.name ?? each.name);
  const name = foldCase(mod.name ?? mod.defaultName);
  const isFileName = !mod.name && archives.some((archive) => foldCase(archive.name) === name);
  const known =
    mod.replaces ??
    mods.find(({ version }) => mod.draft && version?.draft === mod.draft.id) ??
    mods.find((each) => !isFileName && foldCase(each.name) === name);

  const inSets = new Set(state.sets.flatMap((set) => membersOf(state, set).map((member) => member.mod)));
  const found = new Set(known ? [known] : []);
  for (const archive of archives) {
    // Unrelated overhauls all ship as rev31.gp3.
    const namesakes = mods.filter(
      (each) =>
        (each.files.some((file) => isNamedAs(file, archive.name)) ||
          each.missing.some((other) => foldCase(other) === foldCase(archive.name))) &&
        (!isBaseArchiveName(archive.name) || nameOf(each) === name),
    );
    if (namesakes.some((each) => found.has(each))) continue;
    const identical = new Map<InstalledMod, number>();
    for (const each of namesakes)
      identical.set(each, (await identicalFiles(archives, each.files, state, work)).size);
    const other =
      namesakes.find((each) => identical.get(each)) ?? namesakes.find(({ isOn }) => isOn) ?? namesakes.at(0);
    if (!other) continue;
    const shared = identical.get(other) ?? 0;
    const isTheSame = shared === other.files.length && shared === archives.length;
    const standsAlone =
      inSets.has(other) ||
      (known ? other.version : (other.version?.isNamed ?? (other.version && shared > 0)));
    // Once a mod is known by its name, a shared file name is no reason to take another mod for it.
    if (isTheSame || !(known ?? mod.name) || !standsAlone) found.add(other);
  }
  return [...found];
}

/** For each archive that one of these files has the bytes of: that file. */
async function identicalFiles(
  archives: Hashed[],
  files: InputFile[],
  { hashOf }: FolderState,
  work: Work,
): Promise<Map<Hashed, InputFile>> {
  const found = new Map<Hashed, InputFile>();
  const free = new Set(files);
  for (const isByName of [true, false])
    for (const archive of archives)
      for (const file of free) {
        if (
          found.has(archive) ||
          file.size !== archive.source.size ||
          (isByName && !isNamedAs(file, archive.name))
        )
          continue;
        if ((await hashOf(file, work)) !== archive.hash) continue;
        found.set(archive, file);
        free.delete(file);
      }
  return found;
}

/** Two drafts can have one archive name, and each is a mod of its own. */
function withFreeName(archive: Hashed, mod: NewMod, plan: Plan): Hashed {
  const holderOf = (name: string): InstalledMod | undefined =>
    plan.state.mods.find(
      ({ files, version }) => version?.draft !== mod.draft?.id && files.some((file) => isNamedAs(file, name)),
    );
  const holder = holderOf(archive.name);
  if (!holder || !isOfOtherDraft(holder, mod) || extensionOf(archive.name) === "gp3") return archive;
  const stem = withoutExtension(archive.name);
  const nameOf = (number: number): string => `${stem}-${number}${archive.name.slice(stem.length)}`;
  let number = 2;
  while (holderOf(nameOf(number))) number++;
  plan.warnings.push(
    `Another draft is installed as ${archive.name}, so this one is installed as ${nameOf(number)}.`,
  );
  return { ...archive, name: nameOf(number) };
}

/** Gives the title of what it does. */
async function addMod(plan: Plan, mod: NewMod, handled: Set<InstalledMod>, work: Work): Promise<string> {
  const { state } = plan;
  if (mod.name !== undefined && (!mod.name || mod.name.length > MAX_NAME_LENGTH))
    throw new HpiError("bad-option", `a mod needs a name of 1 to ${MAX_NAME_LENGTH} characters`);
  const archives: Hashed[] = [];
  for (const archive of mod.archives) {
    const hash =
      (archive.file && (await state.hashOf(archive.file, work))) ??
      (await hashOfSource(archive.source, work));
    archives.push(withFreeName({ ...archive, hash }, mod, plan));
  }
  const olds = await earlierVersionsOf(
    mod,
    archives,
    state.mods.filter((each) => !handled.has(each)),
    state,
    work,
  );
  for (const old of olds) handled.add(old);
  const oldFiles = olds.flatMap(({ files }) => files);
  const reused = await identicalFiles(archives, oldFiles, state, work);
  const movesBefore = plan.moves.length;

  const own: Hashed[] = [];
  for (const archive of archives) {
    const { name, source } = archive;
    const others = state.mods.filter(
      (each) => !olds.includes(each) && each.files.some((file) => isNamedAs(file, name)),
    );
    // What another mod or the game has the same of stays theirs.
    const theirs = others
      .filter(({ isOn, isBase }) => isOn || isBase)
      .flatMap(({ files }) => files)
      .filter((file) => isNamedAs(file, name));
    const shared = (
      await identicalFiles(
        [archive],
        theirs.filter((file) => !plan.isMoved(file)),
        state,
        work,
      )
    ).get(archive);
    if (shared) reused.delete(archive);
    else own.push(archive);
    const file = shared ?? reused.get(archive) ?? archive.file;
    if (file && (shared ? isTopArchive(file.path) : file.path === name)) {
      if (!mod.replaces && archives.length === 1)
        plan.warnings.push(`The folder already has an identical ${name}.`);
      continue;
    }
    for (const other of others.filter(({ files }) =>
      files.some((each) => isTopArchive(each.path) && isNamedAs(each, name)),
    ))
      switchOff(plan, other, name);
    if (file) plan.move(file, name);
    else plan.add(name, source);
  }
  const staying = new Set(reused.values());
  for (const file of oldFiles) if (!staying.has(file) && !plan.isMoved(file)) plan.takeOut(file);

  const [old] = olds as [InstalledMod?];
  const keepsName =
    old?.version &&
    (old.version.isNamed === true || !mod.draft) &&
    !(old.version.name === old.version.files[0].name && !mod.replaces);
  const wanted = mod.name ?? (keepsName ? old.version?.name : undefined) ?? mod.defaultName;
  const isTaken = (each: string): boolean =>
    [...state.mods.filter((other) => !olds.includes(other) && !other.isBase), ...plan.installed].some(
      (other) => foldCase(other.name) === foldCase(each),
    );
  const name = freeName(wanted, isTaken);
  const isSame = own.length === reused.size && oldFiles.length === reused.size;
  const isRenamed =
    isSame && old !== undefined && (olds.length > 1 || (mod.name !== undefined && name !== old.name));
  const isOfBase = mod.replaces?.isBase ?? false;
  if (
    own.length > 0 &&
    !isOfBase &&
    (plan.moves.length > movesBefore ||
      isRenamed ||
      old?.version?.draft !== (mod.draft?.id ?? old?.version?.draft))
  ) {
    // A mod that was removed is the same mod when it comes back, so its sets and earlier versions go on.
    const removed = versionsIn(state.steps).findLast(
      (each) =>
        foldCase(each.name) === foldCase(name) &&
        !state.mods.some(({ version }) => version?.mod === each.mod),
    );
    const id = old?.version?.mod ?? removed?.mod ?? randomId();
    for (const each of olds) plan.takenOut.push({ ...(await versionOf(each, state, work)), mod: id });
    plan.installed.push({
      mod: id,
      name,
      isNamed: mod.name !== undefined || old?.version?.isNamed || undefined,
      draft: mod.draft?.id ?? old?.version?.draft,
      files: own.map((each) => ({
        name: each.name,
        size: each.source.size,
        hash: each.hash,
        stamp: (reused.get(each) ?? each.file)?.stamp,
      })),
    });
  }

  if (isOfBase) return `Repair ${name}`;
  if (!old || (isSame && old.isOn && !isRenamed)) return `Install ${name}`;
  if (isSame) return isRenamed ? `${old.name}: now called ${name}` : `Switch ${name} on`;
  if (olds.length > 1 || old.name !== name)
    plan.warnings.push(
      `It takes the place of ${listOf(
        olds.map((each) => each.name),
        10,
      )}.`,
    );
  if (!old.isOn) plan.warnings.push(`${old.name} was switched off. The new version is on.`);
  const inputs = own.map(({ name: path, source }) => ({ path, source, size: source.size }));
  return [`${name}: ${mod.deed ?? "updated"}`, ...(await describeUpdate(oldFiles, inputs, work))].join(", ");
}

function switchOff(plan: Plan, mod: InstalledMod, name: string): void {
  const files = mod.files.filter((file) => isTopArchive(file.path) && !plan.isMoved(file));
  for (const file of files) plan.move(file, plan.freeOffPath(file.path));
  if (files.length > 0 && !mod.isBase)
    plan.warnings.push(
      `${mod.name} also has an archive named ${name}, so it is switched off. A mod set can hold either mod.`,
    );
}

/** As its files are now. */
export async function versionOf(mod: InstalledMod, state: FolderState, work: Work): Promise<ModVersion> {
  const files: FileRecord[] = [];
  for (const file of mod.files) files.push(await recordOfFile(file, state, work));
  return { mod: randomId(), name: mod.name, ...mod.version, files };
}
