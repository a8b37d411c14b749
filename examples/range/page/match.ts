// The menu's settings for the match: the level, the foes and the network.
import { announce, byId, element, inputOf, make, onClick, setText, tell } from "./dom";
import { attemptLater } from "./files";
import type { Game, GivenFile } from "./game";

/** Calls `apply` now, and whenever one of the inputs changes. */
function follow(ids: string[], apply: () => void): void {
  for (const id of ids) byId(id).addEventListener("input", apply);
  apply();
}

/** Shows a slider's value beside it. */
function slid(id: string, unit = ""): number {
  const value = inputOf(id).valueAsNumber;
  setText(`${id}-value`, `${value}${unit}`);
  return value;
}

export class MatchSettings {
  /** The last that was given, even if it was refused: another axis or scale may suit it. */
  private levelFile?: GivenFile;

  /** `changed` is called after a change that the next tick will show. */
  constructor(
    private readonly game: Game,
    private readonly changed: () => void,
  ) {
    follow(["bots", "turret", "hostile"], () => {
      game.setFoes(slid("bots"), inputOf("turret").checked, inputOf("hostile").checked);
    });
    follow(["round-trip", "jitter", "loss", "compensated"], () => {
      const [roundTrip, jitter] = [slid("round-trip", " ms") / 1000, slid("jitter", " ms") / 1000];
      game.setConnection(
        roundTrip,
        jitter,
        slid("loss", "%") / 100,
        inputOf("compensated").checked,
      );
    });
    inputOf("networked").addEventListener("input", () => {
      const { checked } = inputOf("networked");
      inputOf("show-hitboxes").checked = checked;
      game.setNetworked(checked);
    });
    for (const id of ["up-axis", "level-scale"]) {
      byId(id).addEventListener("change", () => {
        if (this.levelFile) attemptLater(this.playLevel(this.levelFile));
      });
    }
    onClick({
      "firing-range": () => {
        this.levelFile = undefined;
        game.playFiringRange();
      },
    });
    game.addEventListener("started", () => this.showLevel());
    this.showLevel();
  }

  async playLevel(file: GivenFile): Promise<void> {
    this.levelFile = file;
    const zIsUp = element("up-axis", HTMLSelectElement).value === "Z";
    await announce(`Reading ${file.name}…`);
    await this.game.playLevel(file, zIsUp, inputOf("level-scale").valueAsNumber);
    tell(`Now playing in ${file.name}. If it looks wrong, set its up axis and scale in the menu.`);
  }

  private showLevel(): void {
    const { name, stations } = this.game.level;
    byId("firing-range").hidden = name === "";
    byId("yard-hint").hidden = name !== "";
    byId("stations").replaceChildren(
      ...stations.map((station, index) => {
        const go = () => {
          this.game.goTo(index);
          this.changed();
        };
        return make("button", { onclick: go }, station);
      }),
    );
  }
}
