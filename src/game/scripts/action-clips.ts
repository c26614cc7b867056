// Each thing that a unit can do, recorded tick by tick.
import { sumOf } from "../../collections/collections.ts";
import { ASSET_LIMITS, requireWithin } from "../../formats/limits.ts";
import { TICKS_PER_SECOND } from "./piece-motion.ts";
import type { PiecePose } from "./pose.ts";
import { USUAL_AIM, type UnitSimulation } from "./unit-simulation.ts";

const MAX_TICKS = 12 * TICKS_PER_SECOND;
/** Of one clip, so a model of very many pieces gets shorter ones. */
const MAX_POSES = 100_000;

export interface ActionClip {
  name: string;
  /** For each tick, each piece of the model. */
  frames: PiecePose[][];
}

type Action = (unit: UnitSimulation) => void;

/** `rest` is how the unit stands once it is made. An action that changes nothing gives no clip. */
export function recordActions(
  create: () => UnitSimulation,
  pieceCount: number,
): { rest: PiecePose[]; clips: ActionClip[] } {
  const posesOf = ({ poseAt }: UnitSimulation): PiecePose[] =>
    Array.from({ length: pieceCount }, (_, piece) => poseAt(piece));
  const units: UnitSimulation[] = [];
  // Only running a script tells how much it runs, so the limit is checked between ticks.
  function requireRoom(): void {
    const count = sumOf(units, ({ machine }) => machine.instructions);
    requireWithin(count, ASSET_LIMITS.recordedInstructions, "instructions or more to run for its actions");
  }
  function prepared(prepare?: Action): UnitSimulation {
    const unit = units[units.push(create()) - 1];
    unit.settle(MAX_TICKS, requireRoom);
    prepare?.(unit);
    if (prepare) unit.settle(MAX_TICKS, requireRoom);
    return unit;
  }
  const idle = prepared();
  const { move, activate, build, weapons, hit, die } = idle.abilities;
  const actions: [name: string, isPossible: boolean, act: Action, prepare?: Action][] = [
    ["Idle", true, () => undefined],
    ["Move", move, (unit) => unit.turn("move", true)],
    ["Activate", activate, (unit) => unit.turn("activate", true), (unit) => unit.turn("activate", false)],
    ["Deactivate", activate, (unit) => unit.turn("activate", false), (unit) => unit.turn("activate", true)],
    ["Build", build, (unit) => unit.turn("build", true)],
    ...weapons.flatMap(({ slot, canAim }): typeof actions => [
      [`Aim ${slot + 1}`, canAim, (unit) => unit.aim(slot, USUAL_AIM)],
      [`Fire ${slot + 1}`, true, (unit) => unit.aim(slot, USUAL_AIM, true)],
    ]),
    ["Hit", hit, (unit) => unit.hit(USUAL_AIM)],
    ["Die", die, (unit) => unit.die()],
  ];
  const clips = actions.flatMap(([name, isPossible, act, prepare]) => {
    if (!isPossible) return [];
    const unit = prepared(prepare);
    const frames = [posesOf(unit)];
    let [{ changes }, length] = [unit.machine, 0];
    act(unit);
    unit.settle(Math.min(MAX_TICKS, MAX_POSES / pieceCount), () => {
      requireRoom();
      frames.push(posesOf(unit));
      if (changes !== unit.machine.changes) [changes, length] = [unit.machine.changes, frames.length];
    });
    return length > 0 ? { name, frames: frames.slice(0, length) } : [];
  });
  return { rest: posesOf(idle), clips };
}
