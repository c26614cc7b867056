// A unit alone on flat ground: what the game would call in its script for each thing that it does.
import { foldCase } from "../../bytes/letter-case.ts";
import { MODEL_UNITS_PER_PIXEL } from "../../formats/3do/model.ts";
import { WEAPON_SLOTS } from "../../formats/bos/callbacks.ts";
import { KINGDOMS_UNIT_VALUES, UNIT_VALUES as VALUE } from "../../formats/bos/constants.ts";
import type { Cob } from "../../formats/cob/cob.ts";
import { TICKS_PER_SECOND } from "./piece-motion.ts";
import { placePoint, poseOf, RADIANS_PER_UNIT, type PiecePose, type Skeleton } from "./pose.ts";
import { ScriptMachine } from "./script-machine.ts";

/** From the unit's definition. A script that no unit has runs without any. */
export interface UnitTraits {
  canFly?: boolean;
  activatesWhenBuilt?: boolean;
  extractsMetal?: boolean;
  usesWind?: boolean;
  longestReloadMs?: number;
  /** The slots, from 0, that hold a weapon. */
  weapons?: number[];
}

export const SWITCHES = ["move", "activate", "build"] as const;
export type Switch = (typeof SWITCHES)[number];

/** A full turn is 65,536. Headings grow to the unit's left, and pitch upwards. */
export interface Aim {
  heading: number;
  pitch: number;
}

/** To the right and a little up, which the first view of a model shows from the side. */
export const USUAL_AIM: Aim = { heading: 57_344, pitch: 2731 };

export interface Abilities extends Record<Switch | "hit" | "die", boolean> {
  weapons: { slot: number; canAim: boolean }[];
}

const KEPT_VALUES = [
  VALUE.ACTIVATION,
  VALUE.INBUILDSTANCE,
  VALUE.BUSY,
  VALUE.YARD_OPEN,
  VALUE.BUGGER_OFF,
  VALUE.ARMORED,
];
const [FLASH_TICKS, PATIENCE_TICKS] = [4, 60 * TICKS_PER_SECOND];
const [METAL, WIND, WALKING_SPEED, ON_LAND, SEVERITY] = [500, 2500, 100, 4, 99];
const MAX_MESSAGES = 5;
/** What it costs to place a point, for each piece on the way to the root. */
const PLACING_INSTRUCTIONS = 4;

/** Goes on once a tick. */
type Task = Generator<undefined, void>;

export class UnitSimulation {
  readonly machine: ScriptMachine;
  readonly abilities: Abilities;
  readonly messages = new Set<string>();
  /** By the model's piece, the ticks that a flash has left. */
  readonly flashes = new Map<number, number>();
  isDead = false;
  onShot?: (slot: number) => void;
  private readonly values = new Map<number, number>();
  private readonly switches = { move: false, build: false };
  /** A new one takes the place of the last of its kind. */
  private readonly tasks = new Map<string, Task>();
  private flashChanges = 0;
  /** From each of the script's pieces to the model's, and back; -1 for none. */
  private readonly inModel: number[];
  private readonly inScript: number[];

  /** `Create` runs at once. */
  constructor(
    cob: Cob,
    private readonly skeleton: Skeleton,
    private readonly traits: UnitTraits = {},
  ) {
    const [modelNames, scriptNames] = [skeleton.map(({ name }) => name), cob.pieces].map(firstIndices);
    this.inModel = cob.pieces.map((name) => modelNames.get(foldCase(name)) ?? -1);
    this.inScript = skeleton.map(({ name }, index) =>
      modelNames.get(foldCase(name)) === index ? (scriptNames.get(foldCase(name)) ?? -1) : -1,
    );
    const machine = (this.machine = new ScriptMachine(cob, {
      get: (id, values) => this.get(id, values),
      set: (id, value) => this.set(id, value),
      onExplode: (piece) => this.flash(piece),
      onFault: (message) => this.report(message),
    }));
    this.abilities = abilitiesOf(machine, traits);

    machine.query("Create");
    machine.start("SetMaxReloadTime", traits.longestReloadMs ?? 2000);
    if (traits.usesWind) machine.start("SetDirection", USUAL_AIM.heading);
    if (traits.usesWind || traits.extractsMetal)
      machine.start("SetSpeed", traits.usesWind ? WIND * 16 : METAL);
    // Later, since many a Create has yet to set the variables that Activate reads.
    if (traits.activatesWhenBuilt)
      this.begin(
        "activate",
        this.after(3, () => this.set(VALUE.ACTIVATION, 1)),
      );
  }

  /** Goes up whenever the unit may look otherwise. */
  get changes(): number {
    return this.machine.changes + this.flashChanges;
  }

  /** How many of the coming ticks will do nothing. */
  get idleTicks(): number {
    return this.tasks.size + this.flashes.size > 0 ? 0 : this.machine.idleTicks;
  }

  /** Of a piece of the model. */
  poseAt = (piece: number): PiecePose => poseOf(this.machine.pieces[this.inScript[piece]]);

  tick(): void {
    for (const [piece, left] of this.flashes) {
      if (left > 1) this.flashes.set(piece, left - 1);
      else this.flashes.delete(piece);
      this.flashChanges++;
    }
    for (const [kind, task] of this.tasks) if (task.next().done) this.tasks.delete(kind);
    this.machine.tick();
  }

  /** Runs until nothing has changed for a second, or for `maxTicks`. */
  settle(maxTicks: number, afterTick?: () => void): void {
    for (let [left, still] = [maxTicks, 0]; left > 0 && still < TICKS_PER_SECOND; left--) {
      const { changes } = this;
      this.tick();
      afterTick?.();
      still = this.changes === changes && this.tasks.size === 0 ? still + 1 : 0;
    }
  }

  isOn(name: Switch): boolean {
    return name === "activate" ? this.values.get(VALUE.ACTIVATION) === 1 : this.switches[name];
  }

  turn(name: Switch, isOn: boolean, { heading } = USUAL_AIM): void {
    const { machine, traits } = this;
    if (isOn === this.isOn(name)) return;
    if (name === "activate") return this.set(VALUE.ACTIVATION, Number(isOn));
    this.switches[name] = isOn;
    if (name === "build") return this.begin(name, this.building(isOn, heading));
    if (traits.canFly) this.set(VALUE.ACTIVATION, Number(isOn));
    if (isOn) machine.start("setSFXoccupy", ON_LAND);
    for (const callback of isOn ? ["StartMoving", "MoveRate1"] : ["StopMoving"]) machine.start(callback);
  }

  aim(slot: number, aim: Aim, thenFire = false): void {
    this.begin("weapon", this.aiming(slot, aim, thenFire));
  }

  /** The model's piece that a weapon's next shot leaves, or -1. */
  muzzleOf(slot: number): number {
    const { machine } = this;
    const query = machine.query(`Query${WEAPON_SLOTS[slot]}`, -1) ?? machine.query("QueryWeapon", -1, slot);
    return this.inModel[query?.locals[0] ?? -1] ?? -1;
  }

  hit({ heading }: Aim): void {
    this.machine.start("HitByWeapon", ...push(400, heading));
  }

  die(): void {
    this.isDead = true;
    this.tasks.clear();
    this.begin("die", this.dying());
  }

  private begin(kind: string, task: Task): void {
    this.tasks.set(kind, task);
  }

  private *after(ticks: number, then: () => void): Task {
    for (let left = ticks; left > 0; left--) yield;
    then();
  }

  private *until(isDone: () => boolean | undefined): Generator<undefined, boolean> {
    for (let left = PATIENCE_TICKS; left > 0 && !isDone(); left--) yield;
    return isDone() === true;
  }

  private *building(isOn: boolean, heading: number): Task {
    const { machine } = this;
    const isFactory = machine.has("QueryBuildInfo");
    if (!isOn) machine.start("StopBuilding");
    if (isFactory) this.set(VALUE.ACTIVATION, Number(isOn));
    if (!isOn) return;
    if (!isFactory) machine.start("StartBuilding", heading, 0);
    if (!(yield* this.until(() => this.values.get(VALUE.INBUILDSTANCE) === 1))) {
      this.report("The script did not set INBUILDSTANCE, so the unit would not build.");
      return;
    }
    machine.query(isFactory ? "QueryBuildInfo" : "QueryNanoPiece", 0);
    if (isFactory) machine.start("StartBuilding");
  }

  private *aiming(slot: number, { heading, pitch }: Aim, thenFire: boolean): Task {
    const { machine } = this;
    const name = `Aim${WEAPON_SLOTS[slot]}`;
    const thread = machine.start(name, heading, pitch) ?? machine.start("AimWeapon", heading, pitch, slot);
    yield* this.until(() => !thread || thread.hasEnded);
    // A Kingdoms script sets WEAPON_READY instead.
    if (machine.has(name) && !thread?.result) {
      this.report(`${name} did not return 1, so the weapon would not fire.`);
      return;
    }
    if (!thenFire) return;

    const muzzle = this.muzzleOf(slot);
    if (muzzle >= 0) this.flashes.set(muzzle, FLASH_TICKS);
    this.flashChanges++;
    this.onShot?.(slot);
    if (!machine.start(`Fire${WEAPON_SLOTS[slot]}`)) machine.start("FireWeapon", slot);
    machine.start("RockUnit", ...push(-800, heading));
    yield* this.after(2 * TICKS_PER_SECOND, () => machine.start("TargetCleared", slot));
  }

  private *dying(): Task {
    const thread = this.machine.start("Dying", 0);
    yield* this.until(() => !thread || thread.hasEnded);
    this.machine.stop();
    this.machine.query("Killed", SEVERITY, 0, 0);
  }

  private flash(scriptPiece: number): void {
    if (this.inModel[scriptPiece] >= 0) this.flashes.set(this.inModel[scriptPiece], FLASH_TICKS);
    this.flashChanges++;
  }

  private report(message: string): void {
    if (this.messages.size < MAX_MESSAGES) this.messages.add(message);
  }

  private set(id: number, value: number): void {
    if (!KEPT_VALUES.includes(id) || (this.values.get(id) ?? 0) === (value & 1)) return;
    this.values.set(id, value & 1);
    if (id === VALUE.ACTIVATION) this.machine.start(value & 1 ? "Activate" : "Deactivate");
  }

  private get(id: number, [a = 0, b = 0]: number[]): number {
    // Two whole numbers of pixels share one value.
    const [z, x] = [(a << 16) >> 16, (a + 0x8000) >> 16];
    switch (id) {
      case VALUE.STANDINGMOVEORDERS:
      case VALUE.STANDINGFIREORDERS:
        return 2;
      case VALUE.HEALTH:
        return 100;
      case VALUE.PIECE_XZ:
      case VALUE.PIECE_Y: {
        const poseAt = (piece: number): PiecePose => {
          this.machine.instructions += PLACING_INSTRUCTIONS;
          return this.poseAt(piece);
        };
        const place = placePoint(this.skeleton, poseAt, this.inModel[a] ?? -1, [0, 0, 0]);
        return id === VALUE.PIECE_Y
          ? place[1] * MODEL_UNITS_PER_PIXEL
          : (Math.round(place[0]) << 16) + Math.round(place[2]);
      }
      case VALUE.XZ_ATAN:
        return (Math.round(Math.atan2(x, z) / RADIANS_PER_UNIT) - 32_768) & 0xffff;
      case VALUE.XZ_HYPOT:
        return Math.hypot(x, z) * MODEL_UNITS_PER_PIXEL;
      case VALUE.ATAN:
        return Math.round(Math.atan2(a, b) / RADIANS_PER_UNIT) & 0xffff;
      case VALUE.HYPOT:
        return Math.hypot(a, b);
      case KINGDOMS_UNIT_VALUES.CURRENT_SPEED:
        return this.switches.move && this.machine.isKingdoms ? WALKING_SPEED : 0;
      default:
        return this.values.get(id) ?? 0;
    }
  }
}

function firstIndices(names: string[]): Map<string, number> {
  return new Map(names.map((name, index) => [foldCase(name), index] as const).reverse());
}

function push(force: number, heading: number): number[] {
  return [Math.cos, Math.sin].map((part) => Math.round(force * part(heading * RADIANS_PER_UNIT)) | 0);
}

function abilitiesOf(machine: ScriptMachine, { canFly, weapons }: UnitTraits): Abilities {
  const has = (...names: string[]): boolean => names.some((name) => machine.has(name));
  const slots = WEAPON_SLOTS.flatMap((name, slot) => {
    const isShared = has("AimWeapon", "FireWeapon") && (weapons?.includes(slot) ?? true);
    const canAim = has(`Aim${name}`) || isShared;
    return canAim || has(`Fire${name}`) || (has(`Query${name}`) && weapons?.includes(slot))
      ? [{ slot, canAim }]
      : [];
  });
  return {
    move: has("StartMoving", "MoveRate1") || (canFly === true && has("Activate")) || machine.isKingdoms,
    activate: has("Activate"),
    build: has("StartBuilding", "QueryBuildInfo"),
    weapons: slots,
    hit: has("HitByWeapon"),
    die: has("Killed", "Dying"),
  };
}
