// Wires the controls and the page's buttons to the game, and the game to the drawing.
import type { Action } from "./bindings";
import { Controls } from "./controls";
import { announce, byId, download, element, freshContext, inputOf } from "./dom";
import { make, onClick, setText, tell } from "./dom";
import { acceptFiles } from "./files";
import type { Game } from "./game";
import { Hud } from "./hud";
import { Keeper } from "./keeper";
import { drawLabels } from "./labels";
import { MatchSettings } from "./match";
import { Menu } from "./menu";
import { Playback } from "./playback";
import { makePlots } from "./plots";
import type { Frame, Vec3 } from "./protocol";
import { drawReticle } from "./reticle";
import type { Stage } from "./stage";
import { Rack } from "./tables";
import { Tuning } from "./tuning";

const option = (name: string) => inputOf(`show-${name}`);

export class App {
  private readonly controls: Controls;
  private readonly playback: Playback;
  private readonly hud: Hud;
  private readonly tuning: Tuning;
  private readonly menu = new Menu();
  private readonly drawPlots = makePlots();

  constructor(
    readonly game: Game,
    readonly stage: Stage,
  ) {
    this.controls = new Controls(byId("scene"), {
      pressed: (action) => this.obey(action),
      choseSlot: (slot) => this.hold(slot),
    });
    this.playback = new Playback(game, this.controls);
    this.hud = new Hud(game);
    this.tuning = new Tuning(game);
    this.connectFiles();
    this.connectButtons();
  }

  /** Moves time on by one frame of any length. */
  advance(seconds: number): void {
    this.stage.orbit(this.playback.run(seconds));
  }

  draw(): void {
    const overlays = { lines: option("lines").checked, hitboxes: option("hitboxes").checked };
    this.stage.draw(this.drawInterface(), overlays);
  }

  /** All but the scene. */
  drawInterface(): Frame {
    const frame = this.game.frame();
    const { locked, usingPad } = this.controls;
    const { paused, rewinding } = this.playback;
    const outside = option("outside").checked || frame.figures[0].deadFor !== undefined;
    this.stage.placeCamera(frame, outside);
    this.hud.draw(frame, usingPad);

    const pen = freshContext(element("reticle", HTMLCanvasElement));
    const project = (point: Vec3) => this.stage.project(point);
    if (!outside) drawReticle(pen, frame, project);
    drawLabels(pen, frame, this.game.level, project);

    setText("pause", paused ? "Play" : "Pause");
    if (rewinding) setText("notice", "Rewinding");
    document.body.classList.toggle("locked", locked);
    byId("invitation").hidden = locked || usingPad || paused || this.menu.isOpen;
    byId("time").hidden = !paused && !rewinding;
    byId("line-legend").hidden = !option("lines").checked;
    byId("hitbox-legend").hidden = !option("hitboxes").checked;
    byId("plots").hidden = !option("plots").checked;
    if (!byId("plots").hidden) this.drawPlots(this.game.plots());
    if (this.menu.shows("tuning")) this.tuning.followWeapon();
    return frame;
  }

  private obey(action: Action): void {
    const { game, playback, controls } = this;
    const commands: Partial<Record<Action, () => unknown>> = {
      nextWeapon: () => this.hold(game.slot + 1),
      previousWeapon: () => this.hold(game.slot + game.armoury.weapons.length - 1),
      scope: () => (controls.scoped = !controls.scoped && game.weapon().hasScope),
      pause: () => (playback.paused = !playback.paused),
      step: () => playback.step(),
      stepBack: () => playback.seek(game.frame().tick - 1),
      menu: () => this.menu.toggle(),
      help: () => this.menu.toggle("controls"),
      lines: () => option("lines").click(),
      hitboxes: () => option("hitboxes").click(),
      outside: () => option("outside").click(),
    };
    commands[action]?.();
  }

  private hold(slot: number): void {
    this.game.slot = slot % this.game.armoury.weapons.length;
    this.controls.scoped = false;
    this.playback.settle();
  }

  private takeMouse(): void {
    this.controls.takeMouse().catch(() => {
      tell("The browser did not hand over the mouse. Wait a second and click again.");
    });
  }

  private async saveRecording(): Promise<void> {
    await announce("Saving…");
    const { tick, recordingStart, hash } = this.game.frame();
    download("range.aimrec", this.game.recording());
    const ticks = `${tick - recordingStart} ticks`;
    tell(`Saved ${ticks}. "aimstep replay range.aimrec" should end on the hash ${hash}.`);
  }

  private connectFiles(): void {
    const retuned = () => {
      this.playback.settle();
      this.tuning.rebuild();
    };
    const settings = new MatchSettings(this.game, () => this.playback.settle());
    const keeper = new Keeper(this.game, retuned);
    const rack = new Rack(this.game, retuned);
    acceptFiles({
      level: (file) => settings.playLevel(file),
      tuning: (file) => keeper.read(file),
      tables: (files) => {
        rack.add(files);
        this.menu.open("tuning");
      },
    });
  }

  private connectButtons(): void {
    onClick({
      scene: () => this.takeMouse(),
      pause: () => this.obey("pause"),
      step: () => this.obey("step"),
      "step-back": () => this.obey("stepBack"),
      "save-recording": () => this.saveRecording(),
      dismiss: () => tell(""),
    });
    document.addEventListener("pointerlockchange", () => {
      if (this.controls.locked) tell("");
    });

    const [speed, assist, timeline] = [
      inputOf("look-speed"),
      inputOf("assist"),
      inputOf("timeline"),
    ];
    speed.addEventListener("input", () => (this.controls.lookSpeed = 2 ** speed.valueAsNumber));
    assist.addEventListener("input", () => (this.controls.assists = assist.checked));
    timeline.addEventListener("input", () => this.playback.seek(timeline.valueAsNumber));
    this.game.armoury.weapons.forEach((_, slot) => {
      byId("slots").append(
        make("button", { onclick: () => this.hold(slot) }, `${(slot + 1) % 10}`),
      );
    });
  }
}
