import { createStore } from "zustand";
import { TICKS_PER_SECOND } from "../../../game/scripts/piece-motion.ts";
import {
  SWITCHES,
  USUAL_AIM,
  type Aim,
  type Switch,
  type UnitSimulation,
} from "../../../game/scripts/unit-simulation.ts";

/** After a stall, time is dropped rather than made up. */
const MAX_TICKS_AT_ONCE = TICKS_PER_SECOND;
/** Enough for what Create calls to hide the flares before the first picture. */
const FIRST_TICKS = 2;

export interface PlayerState {
  unit?: UnitSimulation;
  /** "motion" is for a user who has asked for less of it, and ends at their first action. */
  pausedFor?: "user" | "motion";
  speed: number;
  aim: Aim;
  /** The switches that are on. */
  on: Switch[];
  isDead: boolean;
  messages: string[];
}

/** Runs a unit's script in real time. No timer runs while nothing is due, or nobody can see it. */
export class ScriptPlayer {
  readonly store = createStore<PlayerState>(() => ({
    pausedFor: matchMedia("(prefers-reduced-motion: reduce)").matches ? "motion" : undefined,
    speed: 1,
    aim: USUAL_AIM,
    on: [],
    isDead: false,
    messages: [],
  }));
  private onShot?: (slot: number) => void;
  private create?: () => UnitSimulation;
  private onChange?: () => void;
  private isVisible = false;
  private timer?: ReturnType<typeof setTimeout>;
  private lastTickAt = 0;
  private shownChanges = -1;
  /** What the user last switched, and the weapon that they last aimed. */
  private readonly switched = new Map<Switch, boolean>();
  private aimedSlot?: number;

  /** Goes on with what the user had the last script do, so that an edit shows at once. */
  load(create: (() => UnitSimulation) | undefined): void {
    this.create = create;
    const unit = create?.();
    const { pausedFor, aim } = this.store.getState();
    this.store.setState({ unit });
    if (unit) {
      unit.onShot = (slot) => this.onShot?.(slot);
      unit.settle(pausedFor === "motion" ? 10 * TICKS_PER_SECOND : FIRST_TICKS);
      for (const [name, isOn] of this.switched) unit.turn(name, isOn, aim);
      if (this.aimedSlot !== undefined) unit.aim(this.aimedSlot, aim);
    }
    this.shownChanges = -1;
    this.resume();
  }

  restart(): void {
    this.switched.clear();
    this.aimedSlot = undefined;
    this.load(this.create);
  }

  /** Calls `onChange` whenever the unit looks otherwise. Gives the function that ends that. */
  watch(element: Element, onChange: () => void): () => void {
    let isInView = true;
    const update = (): void => {
      this.isVisible = isInView && !document.hidden;
      this.resume();
    };
    const observer = new IntersectionObserver((entries) => {
      isInView = entries[entries.length - 1].isIntersecting;
      update();
    });
    observer.observe(element);
    document.addEventListener("visibilitychange", update);
    [this.onChange, this.shownChanges] = [onChange, -1];
    update();
    return () => {
      observer.disconnect();
      document.removeEventListener("visibilitychange", update);
      [this.onChange, isInView] = [undefined, false];
      update();
    };
  }

  listen(onShot: (slot: number) => void): void {
    this.onShot = onShot;
  }

  choose(choices: Partial<Pick<PlayerState, "pausedFor" | "speed">>): void {
    this.store.setState(choices);
    this.resume();
  }

  step(): void {
    this.store.getState().unit?.tick();
    this.choose({ pausedFor: "user" });
  }

  act(action: (unit: UnitSimulation, aim: Aim) => void): void {
    const { unit, aim, pausedFor } = this.store.getState();
    if (unit && !unit.isDead) action(unit, aim);
    this.choose({ pausedFor: pausedFor === "user" ? pausedFor : undefined });
  }

  turn(name: Switch, isOn: boolean): void {
    this.switched.set(name, isOn);
    this.act((unit, aim) => unit.turn(name, isOn, aim));
  }

  aim(slot: number, thenFire: boolean): void {
    this.aimedSlot = slot;
    this.act((unit, aim) => unit.aim(slot, aim, thenFire));
  }

  retarget(aim: Aim, firstSlot: number): void {
    this.store.setState({ aim });
    this.aim(this.aimedSlot ?? firstSlot, false);
  }

  private resume(): void {
    this.lastTickAt = performance.now();
    this.advance();
  }

  private advance(): void {
    clearTimeout(this.timer);
    const { unit, speed, pausedFor, ...shown } = this.store.getState();
    const [tickMs, now] = [1000 / TICKS_PER_SECOND / speed, performance.now()];
    const due = Math.floor((now - this.lastTickAt) / tickMs);
    for (let count = Math.min(due, MAX_TICKS_AT_ONCE); count > 0; count--) unit?.tick();
    this.lastTickAt += due * tickMs;

    if (this.shownChanges !== (unit?.changes ?? 0)) this.onChange?.();
    this.shownChanges = unit?.changes ?? 0;
    const on = SWITCHES.filter((name) => unit?.isOn(name));
    const [isDead, messages] = [unit?.isDead ?? false, [...(unit?.messages ?? [])]];
    if (String([on, isDead, messages]) !== String([shown.on, shown.isDead, shown.messages]))
      this.store.setState({ on, isDead, messages });

    const idle = unit && this.isVisible && !pausedFor ? unit.idleTicks : Infinity;
    const wait = this.lastTickAt + Math.min(idle + 1, MAX_TICKS_AT_ONCE) * tickMs - now;
    if (idle !== Infinity) this.timer = setTimeout(() => this.advance(), Math.ceil(wait));
  }
}
