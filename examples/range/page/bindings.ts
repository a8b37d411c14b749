// Every control once: this table drives the input and the list on the screen.
import type { Button } from "./protocol";

export type Command =
  | "nextWeapon"
  | "previousWeapon"
  | "pause"
  | "step"
  | "stepBack"
  | "menu"
  | "hitboxes"
  | "lines"
  | "outside"
  | "help";
export type Action = Button | Command | "forward" | "back" | "left" | "right" | "rewind";

export interface Binding {
  text: string;
  /** If it is empty, the keyboard's layout gives it. */
  keyLabel: string;
  padLabel: string;
  /** For each action, its keyboard codes, `MouseN` and the standard gamepad's `PadN`. */
  actions: Partial<Record<Action, string[]>>;
}

function bind(
  text: string,
  keyLabel: string,
  padLabel: string,
  actions: Binding["actions"] = {},
): Binding {
  return { text, keyLabel, padLabel, actions };
}

export const bindings: Binding[] = [
  bind("Move", "", "L stick", {
    forward: ["KeyW"],
    left: ["KeyA"],
    back: ["KeyS"],
    right: ["KeyD"],
  }),
  bind("Look", "Mouse", "R stick"),
  bind("Aim", "Right button", "LT", { aim: ["Mouse2", "Pad6"] }),
  bind("Fire", "Left button", "RT", { fire: ["Mouse0", "Pad7"] }),
  bind("Scope, on or off", "", "Y", { scope: ["KeyF", "Pad3"] }),
  bind("Sprint", "Shift", "L3", { sprint: ["ShiftLeft", "ShiftRight", "Pad10"] }),
  bind("Jump, climb", "Space", "A", { jump: ["Space", "Pad0"] }),
  bind("Crouch; in a sprint, slide", "", "B", { crouch: ["KeyC", "Pad1"] }),
  bind("Prone", "", "↓", { prone: ["KeyZ", "Pad13"] }),
  bind("Dive", "", "LB", { dive: ["KeyV", "Pad4"] }),
  bind("Swap shoulder", "", "R3", { shoulder: ["KeyQ", "Pad11"] }),
  bind("Reload", "", "X", { reload: ["KeyR", "Pad2"] }),
  bind("Fire mode", "", "↑", { mode: ["KeyB", "Pad12"] }),
  bind("Rate of fire", "", "", { rate: ["KeyN"] }),
  bind("Interact", "", "RB", { interact: ["KeyE", "Pad5"] }),
  bind("Weapon", "1–0, wheel", "← →", { previousWeapon: ["Pad14"], nextWeapon: ["Pad15"] }),
  bind("Pause", "", "Start", { pause: ["KeyP", "Pad9"] }),
  bind("Step a tick", "", "", { stepBack: ["Comma"], step: ["Period"] }),
  bind("Rewind", "", "Back", { rewind: ["KeyX", "Pad8"] }),
  bind("Outside view", "", "", { outside: ["KeyO"] }),
  bind("Direction lines", "", "", { lines: ["KeyL"] }),
  bind("Hitboxes", "", "", { hitboxes: ["KeyK"] }),
  bind("Menu", "", "", { menu: ["KeyT"] }),
  bind("This list", "", "", { help: ["KeyH"] }),
];

export const actionOf = new Map(
  bindings.flatMap(({ actions }) =>
    Object.entries(actions).flatMap(([action, codes]) =>
      codes.map((code) => [code, action as Action] as const),
    ),
  ),
);
