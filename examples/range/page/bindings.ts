// Every control once: this table drives the input and the list on the screen.
import type { Button } from "./protocol";

export type Command =
  | "nextWeapon"
  | "previousWeapon"
  | "pause"
  | "step"
  | "stepBack"
  | "tuning"
  | "lines"
  | "outside"
  | "help";
export type Action = Button | Command | "forward" | "back" | "left" | "right" | "rewind";

export interface Binding {
  text: string;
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
  bind("Move", "W A S D", "L stick", {
    forward: ["KeyW"],
    left: ["KeyA"],
    back: ["KeyS"],
    right: ["KeyD"],
  }),
  bind("Look", "Mouse", "R stick"),
  bind("Aim", "Right button", "LT", { aim: ["Mouse2", "Pad6"] }),
  bind("Fire", "Left button", "RT", { fire: ["Mouse0", "Pad7"] }),
  bind("Sprint", "Shift", "L3", { sprint: ["ShiftLeft", "ShiftRight", "Pad10"] }),
  bind("Jump", "Space", "A", { jump: ["Space", "Pad0"] }),
  bind("Crouch", "C", "B", { crouch: ["KeyC", "Pad1"] }),
  bind("Prone", "Z", "↓", { prone: ["KeyZ", "Pad13"] }),
  bind("Dive", "V", "LB", { dive: ["KeyV", "Pad4"] }),
  bind("Swap shoulder", "Q", "R3", { shoulder: ["KeyQ", "Pad11"] }),
  bind("Reload", "R", "X", { reload: ["KeyR", "Pad2"] }),
  bind("Fire mode", "B", "↑", { mode: ["KeyB", "Pad12"] }),
  bind("Interact", "E", "RB", { interact: ["KeyE", "Pad5"] }),
  bind("Weapon", "1–0, wheel", "← →", { previousWeapon: ["Pad14"], nextWeapon: ["Pad15"] }),
  bind("Pause", "P", "Start", { pause: ["KeyP", "Pad9"] }),
  bind("Step a tick", "Comma, period", "", { stepBack: ["Comma"], step: ["Period"] }),
  bind("Rewind", "X", "Back", { rewind: ["KeyX", "Pad8"] }),
  bind("Outside view", "O", "Y", { outside: ["KeyO", "Pad3"] }),
  bind("Direction lines", "L", "", { lines: ["KeyL"] }),
  bind("Tuning", "T", "", { tuning: ["KeyT"] }),
  bind("Hide this list", "H", "", { help: ["KeyH"] }),
];

export const actionOf = new Map(
  bindings.flatMap(({ actions }) =>
    Object.entries(actions).flatMap(([action, codes]) =>
      codes.map((code) => [code, action as Action] as const),
    ),
  ),
);
