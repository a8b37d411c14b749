// Reads the keyboard, the mouse and the gamepad.
import { actionOf } from "./bindings";
import type { Action } from "./bindings";
import { buttons } from "./protocol";
import type { Button, Input, Vec2 } from "./protocol";

const radiansPerPixel = 0.0016;
const stickRadiansPerSecond = 3.2;
const lookDeadZone = 0.12;
const wheelPause = 120; // ms; a touchpad sends a stream of events

export interface Listener {
  pressed(action: Action): void;
  choseSlot(slot: number): void;
}

function takesKey(target: EventTarget | null, code: string): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("input:is([type=text], [type=search], [type=number]), select")) return true;
  return code === "Space" && target.matches("button, input, summary");
}

function standardGamepad(): Gamepad | null | undefined {
  try {
    return navigator.getGamepads().find((one) => one?.mapping === "standard");
  } catch {
    return undefined; // a page around this one forbids gamepads, or it is served without TLS
  }
}

export class Controls {
  /** Whether the gamepad was used last. */
  usingPad = false;
  /** Multiplies the turn from the mouse and from the stick. */
  lookSpeed = 1;
  /** Whether a gamepad gets aim assist. */
  assists = true;
  /** The scope's key switches it, so that a thumb is free to look. */
  scoped = false;
  private readonly down = new Set<string>();
  /** Since the last sample, so that a tap within one frame is not lost. */
  private readonly tapped = new Set<Action>();
  private turned: Vec2 = [0, 0];
  private lastWheel = -Infinity;

  constructor(
    private readonly surface: HTMLElement,
    private readonly listener: Listener,
  ) {
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("keyup", (event) => this.down.delete(event.code));
    addEventListener("mousedown", (event) => {
      if (this.locked) this.press(`Mouse${event.button}`);
    });
    addEventListener("mouseup", (event) => this.down.delete(`Mouse${event.button}`));
    addEventListener("mousemove", (event) => {
      if (!this.locked) return;
      this.usingPad = false;
      this.turned[0] += event.movementX * radiansPerPixel;
      this.turned[1] -= event.movementY * radiansPerPixel;
    });
    surface.addEventListener("wheel", (event) => this.onWheel(event), { passive: true });
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("blur", () => this.releaseAll());
    document.addEventListener("visibilitychange", () => this.releaseAll());
    document.addEventListener("pointerlockchange", () => {
      if (!this.locked) this.releaseAll();
    });
  }

  get locked(): boolean {
    return document.pointerLockElement === this.surface;
  }

  /** Asks for movement without the system's acceleration, and takes it with if it must. */
  async takeMouse(): Promise<void> {
    if (this.locked) return;
    try {
      await this.surface.requestPointerLock({ unadjustedMovement: true });
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "NotSupportedError")) throw error;
      await this.surface.requestPointerLock();
    }
  }

  isDown(action: Action): boolean {
    return [...this.down].some((code) => actionOf.get(code) === action);
  }

  /** Call once a frame. */
  sample(seconds: number): Input {
    const [moveX = 0, moveY = 0, lookX = 0, lookY = 0] = this.pollPad();
    const tilt = Math.hypot(lookX, lookY);
    const past = Math.max(Math.min(tilt, 1) - lookDeadZone, 0) / (1 - lookDeadZone);
    const turn = past > 0 ? (past * past * stickRadiansPerSecond * seconds) / tilt : 0;
    const axis = (more: Action, less: Action) => +this.isDown(more) - +this.isDown(less);
    const input: Input = {
      look: [
        (this.turned[0] + lookX * turn) * this.lookSpeed,
        (this.turned[1] - lookY * turn) * this.lookSpeed,
      ],
      move: [axis("right", "left") || moveX, axis("forward", "back") || -moveY],
      buttons: new Set(buttons.filter((name) => this.sends(name))),
    };
    this.turned = [0, 0];
    this.tapped.clear();
    return input;
  }

  private sends(button: Button): boolean {
    if (button === "scope") return this.scoped;
    if (button === "assist") return this.assists && this.usingPad;
    if (button === "crouch" || button === "prone") return this.tapped.has(button);
    return this.tapped.has(button) || this.isDown(button);
  }

  private press(code: string): void {
    const action = actionOf.get(code);
    if (!action || this.down.has(code)) return;
    this.usingPad = code.startsWith("Pad");
    this.down.add(code);
    this.tapped.add(action);
    this.listener.pressed(action);
  }

  private releaseAll(): void {
    this.down.clear();
    this.tapped.clear();
    this.turned = [0, 0];
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || takesKey(event.target, event.code))
      return;
    const digit = /^Digit(\d)$/.exec(event.code)?.[1];
    if (digit) this.listener.choseSlot((Number(digit) + 9) % 10);
    const action = actionOf.get(event.code);
    if (!action) return;
    event.preventDefault();
    if (action === "step" || action === "stepBack") this.down.delete(event.code); // these repeat
    this.press(event.code);
  }

  private onWheel(event: WheelEvent): void {
    if (event.deltaY === 0 || event.timeStamp - this.lastWheel < wheelPause) return;
    this.lastWheel = event.timeStamp;
    this.listener.pressed(event.deltaY > 0 ? "nextWeapon" : "previousWeapon");
  }

  /** Presses and releases its buttons, and returns its axes. */
  private pollPad(): readonly number[] {
    const pad = document.hasFocus() ? standardGamepad() : undefined;
    for (const code of actionOf.keys()) {
      if (!code.startsWith("Pad")) continue;
      if (pad?.buttons[Number(code.slice(3))]?.pressed) this.press(code);
      else this.down.delete(code);
    }
    if (pad?.axes.some((axis) => Math.abs(axis) > 0.5)) this.usingPad = true;
    return pad?.axes ?? [];
  }
}
