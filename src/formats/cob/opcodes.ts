// An instruction is its opcode word, 0x10000000 | number << 12 | variant, and then its operand words.

export type OperandKind =
  "piece" | "axis" | "constant" | "local" | "static" | "script" | "sound" | "count" | "address";

/** "count" pops as many as that operand says. Null is for those that nobody has explained. */
type Row = [word: number, operands: OperandKind[], pops: number | "count" | null, pushes?: 1];

const ROWS = {
  move: [0x01000, ["piece", "axis"], 2],
  turn: [0x02000, ["piece", "axis"], 2],
  spin: [0x03000, ["piece", "axis"], 2],
  stopSpin: [0x04000, ["piece", "axis"], 1],
  show: [0x05000, ["piece"], 0],
  hide: [0x06000, ["piece"], 0],
  cache: [0x07000, ["piece"], 0],
  dontCache: [0x08000, ["piece"], 0],
  op09: [0x09000, ["piece"], 2],
  dontShadow: [0x0a000, ["piece"], 0],
  moveNow: [0x0b000, ["piece", "axis"], 1],
  turnNow: [0x0c000, ["piece", "axis"], 1],
  shade: [0x0d000, ["piece"], 0],
  dontShade: [0x0e000, ["piece"], 0],
  emitSfx: [0x0f000, ["piece"], 1],
  waitForTurn: [0x11000, ["piece", "axis"], 0],
  waitForMove: [0x12000, ["piece", "axis"], 0],
  sleep: [0x13000, [], 1],
  push: [0x21001, ["constant"], 0, 1],
  pushLocal: [0x21002, ["local"], 0, 1],
  pushStatic: [0x21004, ["static"], 0, 1],
  alloc: [0x22000, [], 0],
  storeLocal: [0x23002, ["local"], 1],
  storeStatic: [0x23004, ["static"], 1],
  discard: [0x24000, [], 1],
  add: [0x31000, [], 2, 1],
  subtract: [0x32000, [], 2, 1],
  multiply: [0x33000, [], 2, 1],
  divide: [0x34000, [], 2, 1],
  /** Only the Spring engine has it. */
  modulo: [0x34001, [], 2, 1],
  bitAnd: [0x35000, [], 2, 1],
  bitOr: [0x36000, [], 2, 1],
  bitXor: [0x37000, [], 2, 1],
  bitNot: [0x38000, [], 1, 1],
  op39: [0x39000, [], null],
  op3A: [0x3a000, [], null],
  op3B: [0x3b000, [], null],
  rand: [0x41000, [], 2, 1],
  get: [0x42000, [], 1, 1],
  getWith: [0x43000, [], 5, 1],
  isCargo: [0x44000, [], 1, 1],
  carrier: [0x45000, [], 0, 1],
  less: [0x51000, [], 2, 1],
  lessOrEqual: [0x52000, [], 2, 1],
  greater: [0x53000, [], 2, 1],
  greaterOrEqual: [0x54000, [], 2, 1],
  equal: [0x55000, [], 2, 1],
  notEqual: [0x56000, [], 2, 1],
  and: [0x57000, [], 2, 1],
  or: [0x58000, [], 2, 1],
  xor: [0x59000, [], 2, 1],
  not: [0x5a000, [], 1, 1],
  startScript: [0x61000, ["script", "count"], "count"],
  callScript: [0x62000, ["script", "count"], "count"],
  op63: [0x63000, ["constant", "count"], "count"],
  jump: [0x64000, ["address"], 0],
  return: [0x65000, [], 1],
  jumpIfZero: [0x66000, ["address"], 1],
  signal: [0x67000, [], 1],
  setSignalMask: [0x68000, [], 1],
  explode: [0x71000, ["piece"], 1],
  playSound: [0x72000, ["sound"], 1, 1],
  missionCommand: [0x73000, ["sound", "count"], "count", 1],
  set: [0x82000, [], 2],
  attachUnit: [0x83000, [], 3],
  dropUnit: [0x84000, [], 1],
} satisfies Record<string, Row>;

export type OpName = keyof typeof ROWS;

export interface Opcode {
  name: OpName;
  word: number;
  operands: OperandKind[];
  pops: Row[2];
  pushes: boolean;
}

export const OPCODES = Object.fromEntries(
  Object.entries<Row>(ROWS).map(([name, [word, operands, pops, pushes]]) => [
    name,
    { name, word: 0x10000000 | word, operands, pops, pushes: pushes === 1 },
  ]),
) as Record<OpName, Opcode>;

const BY_WORD = new Map(Object.values(OPCODES).map((opcode) => [opcode.word, opcode]));

export interface Instruction {
  opcode: Opcode;
  operands: number[];
  /** Addresses are words from the start of the code. */
  at: number;
  end: number;
}

/** Undefined for an unknown opcode, and for operands that reach past `limit`. */
export function instructionAt(
  code: ArrayLike<number>,
  at: number,
  limit = code.length,
): Instruction | undefined {
  const opcode = BY_WORD.get(code[at]);
  const end = at + 1 + (opcode?.operands.length ?? 0);
  if (!opcode || end > limit) return undefined;
  return { opcode, operands: opcode.operands.map((_, index) => code[at + 1 + index]), at, end };
}

/** By address. A word that starts none has undefined. */
export function instructionsIn(
  code: ArrayLike<number>,
  start: number,
  end: number,
): Map<number, Instruction | undefined> {
  const found = new Map<number, Instruction | undefined>();
  for (let at = start; at < end; at = found.get(at)?.end ?? at + 1)
    found.set(at, instructionAt(code, at, end));
  return found;
}

/** Negative where it cannot be known. */
export function popsOf({ opcode: { pops }, operands }: Instruction): number {
  return pops === "count" ? operands[1] : (pops ?? -1);
}

/** The results still have to be cut to 32 bits. A division by zero gives no finite number. */
export const ARITHMETIC: Partial<Record<OpName, (x: number, y: number) => number | boolean>> = {
  add: (x, y) => x + y,
  subtract: (x, y) => x - y,
  multiply: Math.imul,
  divide: (x, y) => x / y,
  modulo: (x, y) => x % y,
  bitAnd: (x, y) => x & y,
  bitOr: (x, y) => x | y,
  bitXor: (x, y) => x ^ y,
  bitNot: (x) => ~x,
  less: (x, y) => x < y,
  lessOrEqual: (x, y) => x <= y,
  greater: (x, y) => x > y,
  greaterOrEqual: (x, y) => x >= y,
  equal: (x, y) => x === y,
  notEqual: (x, y) => x !== y,
  and: (x, y) => x !== 0 && y !== 0,
  or: (x, y) => x !== 0 || y !== 0,
  xor: (x, y) => x ^ y,
  not: (x) => x === 0,
};
