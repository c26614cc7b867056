// What one script's code asks of the game. The compiler and the decompiler must agree on it.
import { instructionsIn, OPCODES, popsOf } from "./opcodes.ts";

/** What the game gives a thread for its variables and its stack together. It does not check them. */
export const THREAD_CELLS = 32;

export interface Survey {
  /** It ends with a return, and no jump lands behind that. */
  hasEnding: boolean;
  /** Infinity where a loop declares a variable, since each round takes a new cell. */
  cells: number;
  hasModulo: boolean;
}

export function surveyScript(code: ArrayLike<number>, start: number, end: number): Survey {
  let [variables, stack, cells, lastDeclaredAt] = [0, 0, 0, -1];
  let [endsInReturn, jumpsToEnd, hasModulo] = [false, false, false];
  for (const [at, instruction] of instructionsIn(code, start, end)) {
    endsInReturn = instruction?.opcode.name === "return";
    if (!instruction) continue;
    const { opcode, operands } = instruction;
    // An alloc before a return is the value of `return;`.
    const isValue = opcode.name === "alloc" && code[at + 1] === OPCODES.return.word;
    if (opcode.name === "alloc" && !isValue) [variables, lastDeclaredAt] = [variables + 1, at];
    stack = Math.max(stack - Math.max(popsOf(instruction), 0), 0) + Number(opcode.pushes || isValue);
    cells = Math.max(cells, variables + stack, opcode.operands[0] === "local" ? operands[0] + 1 : 0);
    hasModulo ||= opcode.name === "modulo";
    if (opcode.operands[0] !== "address") continue;
    jumpsToEnd ||= operands[0] === end;
    if (operands[0] >= start && operands[0] <= lastDeclaredAt) cells = Infinity;
  }
  return { hasEnding: endsInReturn && !jumpsToEnd, cells, hasModulo };
}
