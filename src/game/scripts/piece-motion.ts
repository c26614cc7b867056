// How one piece moves. Distances are pixels × 65,536, a full turn is 65,536, and speeds are for a second.

export const TICKS_PER_SECOND = 30;

const perTick = (speed: number): number => Math.trunc(speed / TICKS_PER_SECOND);
const toward = (gap: number, step: number): number => Math.max(-step, Math.min(step, gap));

/** Along and around one axis, from the rest pose. */
export class AxisMotion {
  position = 0;
  /** From 0 to 65,535. */
  angle = 0;
  private moving?: { target: number; step: number };
  private turning?: { target: number; step: number };
  private spinning?: { step: number; target: number; change: number };

  get isMoving(): boolean {
    return this.moving !== undefined;
  }

  get isTurning(): boolean {
    return this.turning !== undefined;
  }

  get isStill(): boolean {
    return !this.moving && !this.turning && !this.spinning;
  }

  /** With no speed, at once. One that is too low for a step goes nowhere. */
  move(target: number, speed?: number): void {
    const step = Math.abs(perTick(speed ?? 0));
    if (speed === undefined) this.position = target;
    this.moving = step > 0 && target !== this.position ? { target, step } : undefined;
  }

  turn(to: number, speed?: number): void {
    const [target, step] = [to & 0xffff, Math.abs(perTick(speed ?? 0))];
    if (speed === undefined) this.angle = target;
    this.turning = step > 0 && target !== this.angle ? { target, step } : undefined;
    this.spinning = undefined;
  }

  spin(speed: number, acceleration: number): void {
    this.turning = undefined;
    this.spinning = {
      step: this.spinning?.step ?? 0,
      target: perTick(speed),
      change: Math.abs(perTick(acceleration)) || Infinity,
    };
  }

  stopSpin(deceleration: number): void {
    if (this.spinning) this.spin(0, deceleration);
  }

  tick(): void {
    const { moving, turning, spinning } = this;
    if (moving) {
      this.position += toward(moving.target - this.position, moving.step);
      if (this.position === moving.target) this.moving = undefined;
    }
    if (turning) {
      const shortWay = ((turning.target - this.angle) << 16) >> 16;
      this.angle = (this.angle + toward(shortWay, turning.step)) & 0xffff;
      if (this.angle === turning.target) this.turning = undefined;
    } else if (spinning) {
      spinning.step += toward(spinning.target - spinning.step, spinning.change);
      this.angle = (this.angle + spinning.step) & 0xffff;
      if (spinning.step === 0 && spinning.target === 0) this.spinning = undefined;
    }
  }
}

export class PieceMotion {
  /** Its children stay. */
  isHidden = false;
  readonly axes = [new AxisMotion(), new AxisMotion(), new AxisMotion()];
}
