// Decides whether a frame plays, waits or rewinds.
import type { Controls } from "./controls";
import type { Game } from "./game";
import type { Button, Input, Vec2 } from "./protocol";

export class Playback {
  paused = false;
  rewinding = false;
  /** Pressed during a pause, for the next step. */
  private readonly waiting = new Set<Button>();
  private latest: Input = { look: [0, 0], move: [0, 0], buttons: new Set() };
  private rewoundTicks = 0;

  constructor(
    private readonly game: Game,
    private readonly controls: Controls,
  ) {}

  /** Returns the look that the character did not take. */
  run(seconds: number): Vec2 {
    const input = this.controls.sample(seconds);
    this.rewinding = this.controls.isDown("rewind");
    if (this.rewinding) {
      this.rewind(seconds);
    } else if (this.paused) {
      for (const button of input.buttons) {
        if (!this.latest.buttons.has(button)) this.waiting.add(button);
      }
    } else {
      this.waiting.clear();
      this.game.advance(seconds, input);
    }
    this.latest = input;
    return this.paused || this.rewinding ? input.look : [0, 0];
  }

  /** Shows a kept tick again if there is one; otherwise runs a tick with the keys that are down. */
  step(): void {
    this.run(0);
    const { tick, newest } = this.game.frame();
    if (tick === newest) this.runTick();
    this.seek(tick + 1);
  }

  /** Lets a change show during a pause. After a rewind it waits: a tick would undo the later ones. */
  settle(): void {
    if (!this.paused) return;
    const { tick, newest } = this.game.frame();
    if (tick < newest) return;
    this.runTick();
    this.seek(tick + 1);
  }

  seek(tick: number): void {
    this.paused = true;
    this.game.seek(tick);
  }

  private runTick(): void {
    const buttons = new Set([...this.latest.buttons, ...this.waiting]);
    this.waiting.clear();
    this.game.advance(1 / this.game.level.tickRate, { ...this.latest, look: [0, 0], buttons });
  }

  private rewind(seconds: number): void {
    this.rewoundTicks += seconds * this.game.level.tickRate;
    const whole = Math.floor(this.rewoundTicks);
    this.rewoundTicks -= whole;
    this.game.seek(this.game.frame().tick - whole);
  }
}
