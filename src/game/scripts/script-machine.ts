// Runs a COB as published analyses say that the game does. docs/reference/scripts.md has the rules.
import { getOrCreate } from "../../collections/collections.ts";
import { EXPLOSIONS } from "../../formats/bos/constants.ts";
import { COB_VERSION, scriptsInCodeOrder, type Cob, type CobScript } from "../../formats/cob/cob.ts";
import { ARITHMETIC, instructionAt, popsOf, type Instruction } from "../../formats/cob/opcodes.ts";
import { formatNumber } from "../../wording/format.ts";
import { PieceMotion, TICKS_PER_SECOND, type AxisMotion } from "./piece-motion.ts";

const THREAD_SLOTS = 8;
const MAX_INSTRUCTIONS_PER_TICK = 20_000;
/** Of a thread's values, and of its variables. */
const MAX_CELLS = 256;

/** The unit, as its script sees it. */
export interface ScriptHost {
  get(id: number, values: number[]): number;
  set(id: number, value: number): void;
  onExplode(piece: number): void;
  onFault(message: string): void;
}

export interface Thread {
  at: number;
  stack: number[];
  /** Its arguments come first, and a query leaves its answer there. */
  locals: number[];
  mask: number;
  wakesAt: number;
  isWaiting?: () => boolean;
  hasEnded?: boolean;
  /** Absent where it was killed. */
  result?: number;
}

class ScriptFault extends Error {}

export class ScriptMachine {
  readonly pieces: PieceMotion[];
  /** Goes up whenever a piece may look otherwise. */
  changes = 0;
  /** Instructions so far. The host adds what its answers cost. */
  instructions = 0;
  private now = 0;
  private readonly starts: Map<string, number>;
  private readonly inCodeOrder: CobScript[];
  private readonly namesAt = new Map<number, string>();
  private readonly statics: Int32Array;
  private readonly slots = new Array<Thread | undefined>(THREAD_SLOTS).fill(undefined);
  private readonly inMotion = new Set<AxisMotion>();
  /** Fixed, so that a saved animation is the same each time. */
  private seed = 1997;

  constructor(
    private readonly cob: Cob,
    private readonly host: ScriptHost,
  ) {
    this.pieces = cob.pieces.map(() => new PieceMotion());
    this.statics = new Int32Array(cob.staticCount);
    this.starts = new Map(cob.scripts.map(({ name, start }) => [name, start] as const).reverse());
    this.inCodeOrder = scriptsInCodeOrder(cob);
  }

  get isKingdoms(): boolean {
    return this.cob.version === COB_VERSION.kingdoms;
  }

  has(name: string): boolean {
    return this.starts.has(name);
  }

  /** It waits its turn. There is none where the script is absent, or every slot is taken. */
  start(name: string, ...values: number[]): Thread | undefined {
    const at = this.starts.get(name);
    return at === undefined ? undefined : this.spawn(at, values, 1);
  }

  /** The same, but it runs at once, until it blocks. */
  query(name: string, ...values: number[]): Thread | undefined {
    const thread = this.start(name, ...values);
    if (thread) this.run(thread);
    return thread;
  }

  /** How many of the coming ticks will do nothing. */
  get idleTicks(): number {
    if (this.inMotion.size > 0) return 0;
    const waits = this.slots.map((thread) =>
      !thread || thread.isWaiting?.() ? Infinity : thread.wakesAt - this.now - 1,
    );
    return Math.max(0, Math.min(...waits));
  }

  tick(): void {
    this.now++;
    for (const thread of this.slots)
      if (thread && thread.wakesAt <= this.now && !thread.isWaiting?.()) this.run(thread);
    for (const axis of this.inMotion) {
      axis.tick();
      this.changes++;
      if (axis.isStill) this.inMotion.delete(axis);
    }
  }

  /** Ends every thread, and leaves the pieces where they are. */
  stop(): void {
    for (const thread of this.slots) if (thread) this.end(thread);
    this.inMotion.clear();
  }

  private spawn(at: number, locals: number[], mask: number): Thread | undefined {
    const slot = this.slots.indexOf(undefined);
    if (slot >= 0) return (this.slots[slot] = { at, stack: [], locals, mask, wakesAt: 0 });
    this.host.onFault(
      `${this.scriptAt(at)} could not start: all ${THREAD_SLOTS} of the unit's threads were busy.`,
    );
    return undefined;
  }

  private end(thread: Thread): void {
    thread.hasEnded = true;
    this.slots[this.slots.indexOf(thread)] = undefined;
  }

  private scriptAt(at: number): string {
    return getOrCreate(
      this.namesAt,
      at,
      () => this.inCodeOrder.findLast(({ start }) => start <= at)?.name ?? "A script",
    );
  }

  private run(thread: Thread): void {
    let { at } = thread;
    thread.isWaiting = undefined;
    try {
      for (const last = this.instructions + MAX_INSTRUCTIONS_PER_TICK; this.instructions++ < last;) {
        at = thread.at;
        const instruction = instructionAt(this.cob.code, at);
        if (!instruction || popsOf(instruction) < 0)
          throw new ScriptFault(
            at in this.cob.code ? "it met an unknown instruction" : "it ran outside the code",
          );
        thread.at = instruction.end;
        if (this.execute(thread, instruction) === "blocked" || thread.hasEnded) return;
      }
      throw new ScriptFault(
        `it ran ${formatNumber(MAX_INSTRUCTIONS_PER_TICK)} instructions without a sleep or a wait, which would hang the game`,
      );
    } catch (error) {
      if (!(error instanceof ScriptFault)) throw error;
      this.end(thread);
      this.host.onFault(`${this.scriptAt(at)} was stopped: ${error.message}.`);
    }
  }

  private execute(thread: Thread, instruction: Instruction): "blocked" | undefined {
    const { opcode, operands } = instruction;
    const { stack, locals } = thread;
    // `return;` may be compiled with no value.
    const pops = opcode.name === "return" ? Math.min(stack.length, 1) : popsOf(instruction);
    if (pops > stack.length) throw new ScriptFault("an instruction lacks a value");
    const values = stack.splice(stack.length - pops);
    const [x = 0, y = 0] = values;
    const [operand] = operands;
    if (opcode.operands[0] === "piece") return this.animate(thread, instruction, x, y);

    let result = Number(ARITHMETIC[opcode.name]?.(x, y) ?? 0);
    if (!Number.isFinite(result)) throw new ScriptFault("it divided by zero, which would crash the game");
    switch (opcode.name) {
      case "push":
        result = operand;
        break;
      case "pushLocal":
        result = locals.at(within(operand, MAX_CELLS, "variable")) ?? 0;
        break;
      case "pushStatic":
        result = this.statics[within(operand, this.statics.length, "static variable")];
        break;
      case "storeLocal":
        locals[within(operand, MAX_CELLS, "variable")] = x;
        break;
      case "storeStatic":
        this.statics[within(operand, this.statics.length, "static variable")] = x;
        break;
      case "rand":
        this.seed = (this.seed * 48_271) % 0x7fff_ffff;
        result = x + (y > x ? this.seed % (y - x + 1) : 0);
        break;
      case "get":
      case "getWith":
        result = this.host.get(x, values.slice(1));
        break;
      case "set":
        this.host.set(x, y);
        break;
      case "jump":
      case "jumpIfZero":
        if (x === 0) thread.at = operand;
        break;
      case "return":
        thread.result = x;
        this.end(thread);
        break;
      case "sleep":
        thread.wakesAt = this.now + Math.max(1, Math.trunc((x * TICKS_PER_SECOND) / 1000));
        return "blocked";
      case "startScript":
      case "callScript": {
        const { scripts } = this.cob;
        const child = this.spawn(
          scripts[within(operand, scripts.length, "script")].start,
          values,
          thread.mask,
        );
        if (opcode.name === "startScript") break;
        thread.isWaiting = () => !child?.hasEnded;
        return "blocked";
      }
      case "signal":
        for (const each of this.slots) if (each && each.mask & x) this.end(each);
        break;
      case "setSignalMask":
        thread.mask = x;
        break;
    }
    if (opcode.pushes && stack.push(result | 0) > MAX_CELLS)
      throw new ScriptFault("it put too many values on its stack");
    return undefined;
  }

  private animate(
    thread: Thread,
    { opcode: { name }, operands }: Instruction,
    x: number,
    y: number,
  ): "blocked" | undefined {
    const piece = this.pieces[within(operands[0], this.pieces.length, "piece")];
    const axis = piece.axes[within(operands.at(1) ?? 0, piece.axes.length, "axis")];
    const [wasHidden, { position, angle }] = [piece.isHidden, axis];
    if (name === "move") axis.move(y, x);
    else if (name === "moveNow") axis.move(x);
    else if (name === "turn") axis.turn(y, x);
    else if (name === "turnNow") axis.turn(x);
    else if (name === "spin") axis.spin(y, x);
    else if (name === "stopSpin") axis.stopSpin(x);
    else if (name === "show" || name === "hide") piece.isHidden = name === "hide";
    else if (name === "explode") {
      piece.isHidden ||= (x & EXPLOSIONS.BITMAPONLY) === 0;
      this.host.onExplode(operands[0]);
    } else if (name === "waitForMove" || name === "waitForTurn") {
      thread.isWaiting = () => (name === "waitForMove" ? axis.isMoving : axis.isTurning);
      return "blocked";
    }
    if (!axis.isStill) this.inMotion.add(axis);
    if (wasHidden !== piece.isHidden || position !== axis.position || angle !== axis.angle) this.changes++;
    return undefined;
  }
}

function within(index: number, count: number, what: string): number {
  if (index < 0 || index >= count) throw new ScriptFault(`there is no ${what} number ${index}`);
  return index;
}
