// The three.js scene. It uses the library's axes, with Z up, so no position is ever converted.
import * as three from "three";
import { Effects } from "./effects";
import { FigureModel } from "./figure";
import type { Game } from "./game";
import { Cages } from "./hitboxes";
import { Marks } from "./marks";
import { Outdoors } from "./outdoors";
import { forEachMesh, setPlace } from "./parts";
import { Props } from "./props";
import type { Figure, Frame, Level, Vec2, Vec3 } from "./protocol";
import { interfaceHeight } from "./reticle";
import { Scenery } from "./scenery";

const mostPixels = 2560 * 1440;
const outsideDistance = 3.4;

three.Object3D.DEFAULT_UP.set(0, 0, 1);

export interface Overlays {
  lines: boolean;
  hitboxes: boolean;
}

export class Stage {
  private readonly renderer: three.WebGLRenderer;
  private readonly scene = new three.Scene();
  private readonly camera = new three.PerspectiveCamera(60, 1, 0.05, 1500);
  private readonly outdoors: Outdoors;
  private built?: { level: Level; scenery: Scenery };
  /** By kit and id. */
  private readonly figures = new Map<string, FigureModel>();
  private readonly props = new Props();
  private readonly marks: Marks;
  private readonly effects = new Effects();
  private readonly served = new Cages("#ff4634");
  private readonly seen = new Cages("#2fe3ff");
  /** Of the outside view: round from behind the player, and up from level. */
  private readonly outside = { turn: 1.9, rise: 0.28 };
  private seenFromOutside = false;
  /** Scenery that is behind both of these is not drawn. */
  private readonly cutaway = [new three.Plane(), new three.Plane()] as const;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly game: Game,
  ) {
    this.renderer = new three.WebGLRenderer({ canvas, context });
    this.renderer.toneMapping = three.ACESFilmicToneMapping;
    this.renderer.toneMappingExposure = 0.88;
    this.renderer.shadowMap.enabled = true;
    this.renderer.localClippingEnabled = true;
    this.marks = new Marks(game);
    this.outdoors = new Outdoors(this.scene, this.renderer);
    this.scene.add(this.props.root, this.marks.mesh, this.effects.root);
    this.scene.add(this.served.lines, this.seen.lines);
    game.addEventListener("started", () => this.marks.clear());
  }

  orbit([right, up]: Vec2): void {
    this.outside.turn -= right;
    this.outside.rise = three.MathUtils.clamp(this.outside.rise - up, 0, 1.4);
  }

  /** The outside view cuts away all that is above the feet and on the camera's side of the figure. */
  placeCamera({ camera: view, figures: [own] }: Frame, outside: boolean): void {
    const { camera, canvas } = this;
    const [beyond, below] = this.cutaway;
    if (outside) {
      const [turn, rise] = [this.outside.turn - view.yaw, this.outside.rise];
      const fallen = own.deadFor !== undefined;
      const middle = new three.Vector3(...((fallen ? undefined : own.joints[1]?.[0]) ?? own.feet));
      if (fallen) middle.z += 0.4;
      camera.position.set(Math.sin(turn), -Math.cos(turn), Math.tan(rise));
      camera.position.setLength(fallen ? 1.5 * outsideDistance : outsideDistance).add(middle);
      camera.lookAt(middle);
      const away = new three.Vector3(-Math.sin(turn), Math.cos(turn), 0);
      beyond.setFromNormalAndCoplanarPoint(away, middle).constant -= 0.35;
      below.setComponents(0, 0, -1, own.feet[2] + 0.15);
    } else {
      setPlace(camera, view.place);
      camera.rotateX(Math.PI / 2); // three.js cameras look along -Z
      below.setComponents(0, 0, -1, 1e9);
    }
    this.seenFromOutside = outside;
    camera.fov = outside ? 42 : view.fov;
    camera.aspect = canvas.clientWidth / Math.max(canvas.clientHeight, 1);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** In interface units from the screen's centre, with y up; nothing if it is behind the camera. */
  project(point: Vec3): Vec2 | undefined {
    const { x, y, z } = new three.Vector3(...point).project(this.camera);
    const half = interfaceHeight / 2;
    return Math.abs(z) < 1 ? [x * this.camera.aspect * half, y * half] : undefined;
  }

  /** Call `placeCamera` first. */
  draw(frame: Frame, { lines, hitboxes }: Overlays): void {
    const weapon = this.game.weapon(frame.weapon.slot);
    this.fitCanvas();
    this.scenery().update(frame);
    this.props.update(frame, this.game.level);
    this.marks.update(frame);
    for (const model of this.figures.values()) model.root.visible = false;
    for (const figure of frame.figures) {
      const fades = figure.kit === "player" && !this.seenFromOutside;
      const held = figure.kit === "player" ? weapon : this.game.botWeapon;
      this.modelOf(figure).update(figure, held, fades ? frame.camera.fade : 0);
    }
    this.effects.update(frame, weapon, lines);
    const { served = [], seen = [] } = hitboxes ? this.game.hitboxes() : {};
    this.served.show(served);
    this.seen.show(seen);
    this.renderer.render(this.scene, this.camera);
  }

  private modelOf({ kit, id }: Figure): FigureModel {
    let model = this.figures.get(`${kit} ${id}`);
    if (!model) {
      this.figures.set(`${kit} ${id}`, (model = new FigureModel(kit, this.game.level.joints)));
      this.scene.add(model.root);
    }
    return model;
  }

  private scenery(): Scenery {
    const { level } = this.game;
    if (this.built?.level === level) return this.built.scenery;
    if (this.built) {
      forEachMesh(this.built.scenery.root.removeFromParent(), (geometry, material) => {
        for (const part of [geometry, material, material.map]) part?.dispose();
      });
    }
    const scenery = new Scenery(level, () => this.game.triangles());
    forEachMesh(scenery.root, (_, material) => {
      Object.assign(material, { clippingPlanes: this.cutaway, clipIntersection: true });
      material.clipShadows = true;
    });
    this.outdoors.surround(scenery.bounds, level.name === "");
    this.scene.add(scenery.root);
    this.built = { level, scenery };
    return scenery;
  }

  private fitCanvas(): void {
    const { clientWidth, clientHeight, width, height } = this.canvas;
    const scale = Math.min(devicePixelRatio, Math.sqrt(mostPixels / (clientWidth * clientHeight)));
    const wanted = [Math.round(clientWidth * scale), Math.round(clientHeight * scale)] as const;
    if (wanted[0] !== width || wanted[1] !== height) this.renderer.setSize(...wanted, false);
  }
}
