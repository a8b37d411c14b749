// Wires the controls and the page's buttons to the game, and the game to the drawing.
import type { Action } from "./bindings";
import { Controls } from "./controls";
import { byId, download, element, make, setText, tell } from "./dom";
import type { Game } from "./game";
import { Hud } from "./hud";
import { Playback } from "./playback";
import { makePlots } from "./plots";
import type { Frame } from "./protocol";
import { drawReticle } from "./reticle";
import type { Stage } from "./stage";
import { Tables } from "./tables";
import { Tuning } from "./tuning";

const option = (name: string) => element(`show-${name}`, HTMLInputElement);

export class App {
  private readonly controls: Controls;
  private readonly playback: Playback;
  private readonly hud: Hud;
  private readonly tuning: Tuning;
  private readonly drawPlots = makePlots();
  private readonly panel = byId("tuning");
  private plotsWanted = false;

  constructor(
    readonly game: Game,
    private readonly stage: Stage,
  ) {
    this.controls = new Controls(byId("scene"), {
      pressed: (action) => this.obey(action),
      choseSlot: (slot) => this.hold(slot),
    });
    this.playback = new Playback(game, this.controls);
    this.hud = new Hud(game);
    this.tuning = new Tuning(game);
    new Tables(game, () => {
      this.playback.settle();
      this.tuning.rebuild();
      this.showPanel(true);
    });
    this.connectButtons();
  }

  /** Moves time on by one frame of any length. */
  advance(seconds: number): void {
    this.stage.orbit(this.playback.run(seconds));
  }

  draw(): void {
    this.stage.draw(this.drawInterface(), option("lines").checked);
  }

  /** All but the scene. */
  drawInterface(): Frame {
    const frame = this.game.frame();
    const { locked, usingPad } = this.controls;
    const { paused, rewinding } = this.playback;
    const outside = option("outside").checked;
    this.stage.placeCamera(frame, outside);
    this.hud.draw(frame, usingPad);
    drawReticle(element("reticle", HTMLCanvasElement), outside ? undefined : frame, (point) =>
      this.stage.project(point),
    );
    setText("pause", paused ? "Play" : "Pause");
    if (rewinding) setText("notice", "Rewinding");
    document.body.classList.toggle("locked", locked);
    byId("invitation").hidden = locked || usingPad || paused || !this.panel.hidden;
    byId("line-legend").hidden = !option("lines").checked;
    byId("plots").hidden = !this.plotsWanted || !option("plots").checked;
    if (!byId("plots").hidden) this.drawPlots(this.game.plots());
    if (!this.panel.hidden) this.tuning.followWeapon();
    return frame;
  }

  private obey(action: Action): void {
    const { game, playback } = this;
    const commands: Partial<Record<Action, () => unknown>> = {
      nextWeapon: () => this.hold(game.slot + 1),
      previousWeapon: () => this.hold(game.slot + game.weapons.length - 1),
      pause: () => (playback.paused = !playback.paused),
      step: () => playback.step(),
      stepBack: () => playback.seek(game.frame().tick - 1),
      tuning: () => this.showPanel(this.panel.hidden),
      lines: () => option("lines").click(),
      outside: () => option("outside").click(),
      help: () => byId("controls").toggleAttribute("hidden"),
    };
    commands[action]?.();
  }

  private hold(slot: number): void {
    this.game.slot = slot % this.game.weapons.length;
    this.playback.settle();
  }

  private showPanel(shown: boolean): void {
    this.panel.hidden = !shown;
    this.plotsWanted ||= shown;
    if (shown) document.exitPointerLock();
  }

  private takeMouse(): void {
    if (this.controls.locked) return;
    // Some browsers return nothing here, and only send `pointerlockerror`.
    Promise.resolve(byId("scene").requestPointerLock()).catch(() => undefined);
  }

  private saveRecording(): void {
    const { tick, recordingStart, hash } = this.game.frame();
    download("range.aimrec", this.game.recording());
    const ticks = `${tick - recordingStart} ticks`;
    tell(`Saved ${ticks}. "aimstep replay range.aimrec" should end on the hash ${hash}.`);
  }

  private connectButtons(): void {
    const clicks: Record<string, () => void> = {
      scene: () => this.takeMouse(),
      pause: () => this.obey("pause"),
      step: () => this.obey("step"),
      "step-back": () => this.obey("stepBack"),
      "open-tuning": () => this.obey("tuning"),
      "save-recording": () => this.saveRecording(),
      dismiss: () => tell(""),
    };
    for (const [id, click] of Object.entries(clicks)) byId(id).addEventListener("click", click);
    document.addEventListener("pointerlockerror", () => {
      tell("The browser did not hand over the mouse. Wait a second and click again.");
    });
    document.addEventListener("pointerlockchange", () => {
      if (this.controls.locked) tell("");
    });

    const speed = element("look-speed", HTMLInputElement);
    speed.addEventListener("input", () => (this.controls.lookSpeed = 2 ** speed.valueAsNumber));
    const timeline = element("timeline", HTMLInputElement);
    timeline.addEventListener("input", () => this.playback.seek(timeline.valueAsNumber));
    this.game.weapons.forEach((_, slot) => {
      byId("slots").append(
        make("button", { onclick: () => this.hold(slot) }, `${(slot + 1) % 10}`),
      );
    });
    this.game.level.stations.forEach((name, station) => {
      const go = () => {
        this.game.goTo(station);
        this.playback.settle();
      };
      byId("stations").append(make("button", { onclick: go }, name));
    });
  }
}
