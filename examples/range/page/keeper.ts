// All of the tuning as one file: exported, read back, and kept by the browser between visits.
import { attempt, download, element, onClick, tell } from "./dom";
import type { Game, GivenFile } from "./game";

const storageKey = "aimstep-range-tuning";
const savePause = 400; // ms; a slider sends a stream of changes

export class Keeper {
  private pendingSave?: number;

  constructor(
    private readonly game: Game,
    private readonly replaced: () => void,
  ) {
    onClick({
      "export-tuning": () => attempt(() => download("tuning.toml", game.writeTuning())),
      undo: () => this.replace(() => game.undo()),
      "reset-tuning": () => this.replace(() => game.resetTuning()),
    });
    this.restore();
    this.enableButtons();
    game.addEventListener("tuned", () => {
      this.enableButtons();
      clearTimeout(this.pendingSave);
      this.pendingSave = window.setTimeout(() => this.save(), savePause);
    });
    addEventListener("pagehide", () => {
      if (this.pendingSave !== undefined) this.save();
    });
  }

  read({ name, bytes }: GivenFile): void {
    this.replace(() => this.game.readTuning(name, bytes));
    tell(`Now tuned as in ${name}.`);
  }

  private replace(change: () => void): void {
    change();
    this.replaced();
  }

  private enableButtons(): void {
    element("undo", HTMLButtonElement).disabled = !this.game.armoury.canUndo;
    element("reset-tuning", HTMLButtonElement).disabled = this.game.armoury.isPreset;
  }

  private restore(): void {
    let kept: string | null;
    try {
      kept = localStorage.getItem(storageKey);
    } catch {
      return; // storage is forbidden, which the first change will say
    }
    if (kept !== null && attempt(() => this.game.readTuning("your last tuning", kept))) {
      tell("Your last tuning is in force. The menu can reset it.");
    }
  }

  private save(): void {
    this.pendingSave = undefined;
    const text = this.game.armoury.isPreset ? undefined : this.game.writeTuning();
    try {
      if (text === undefined) localStorage.removeItem(storageKey);
      else localStorage.setItem(storageKey, text);
    } catch {
      tell("This browser will not keep your tuning. Export it before you leave.", "error");
    }
  }
}
