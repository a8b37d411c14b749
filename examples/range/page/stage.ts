// The three.js scene. It uses the library's axes, with Z up, so no position is ever converted.
import * as three from "three";
import { Effects } from "./effects";
import { Figure } from "./figure";
import type { Game } from "./game";
import { Marks } from "./marks";
import { addOutdoors } from "./outdoors";
import { setPlace } from "./parts";
import type { Frame, Vec2, Vec3 } from "./protocol";
import { Scenery } from "./scenery";

const mostPixels = 2560 * 1440;
const outsideDistance = 3.4;

three.Object3D.DEFAULT_UP.set(0, 0, 1);

export class Stage {
  private readonly renderer: three.WebGLRenderer;
  private readonly scene = new three.Scene();
  private readonly camera = new three.PerspectiveCamera(60, 1, 0.05, 1500);
  private readonly scenery: Scenery;
  private readonly figure: Figure;
  private readonly marks: Marks;
  private readonly effects = new Effects();
  /** Of the outside view: round from behind the player, and up from level. */
  private readonly outside = { turn: 1.9, rise: 0.28 };
  private seenFromOutside = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly game: Game,
  ) {
    this.renderer = new three.WebGLRenderer({ canvas, context });
    this.renderer.toneMapping = three.ACESFilmicToneMapping;
    this.renderer.toneMappingExposure = 0.88;
    this.renderer.shadowMap.enabled = true;
    this.scenery = new Scenery(game.level);
    this.figure = new Figure(game.level.joints);
    this.marks = new Marks(game);
    addOutdoors(this.scene, this.renderer, this.scenery.bounds);
    this.scene.add(this.scenery.root, this.figure.root, this.marks.mesh, this.effects.root);
  }

  orbit([right, up]: Vec2): void {
    this.outside.turn -= right;
    this.outside.rise = three.MathUtils.clamp(this.outside.rise - up, 0, 1.4);
  }

  placeCamera({ camera: view, body }: Frame, outside: boolean): void {
    const { camera, canvas } = this;
    if (outside) {
      const [turn, rise] = [this.outside.turn - view.yaw, this.outside.rise];
      const middle = new three.Vector3(...(body.joints[1]?.[0] ?? body.feet));
      camera.position.set(Math.sin(turn), -Math.cos(turn), Math.tan(rise));
      camera.position.setLength(outsideDistance).add(middle);
      camera.lookAt(middle);
      this.scenery.reveal(camera.position, middle);
    } else {
      setPlace(camera, view.place);
      camera.rotateX(Math.PI / 2); // three.js cameras look along -Z
      this.scenery.reveal(camera.position);
    }
    this.seenFromOutside = outside;
    camera.fov = outside ? 42 : view.fov;
    camera.aspect = canvas.clientWidth / Math.max(canvas.clientHeight, 1);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** In half-heights from the screen's centre, with y up; nothing for a point behind the camera. */
  project(point: Vec3): Vec2 | undefined {
    const { x, y, z } = new three.Vector3(...point).project(this.camera);
    return z < 1 ? [x * this.camera.aspect, y] : undefined;
  }

  /** Call `placeCamera` first. */
  draw(frame: Frame, lines: boolean): void {
    const weapon = this.game.weapon(frame.weapon.slot);
    this.fitCanvas();
    this.scenery.update(frame);
    this.marks.update(frame);
    this.figure.update(frame, weapon, this.seenFromOutside ? 0 : frame.camera.fade);
    this.effects.update(frame, weapon, lines);
    this.renderer.render(this.scene, this.camera);
  }

  private fitCanvas(): void {
    const { clientWidth, clientHeight, width, height } = this.canvas;
    const scale = Math.min(devicePixelRatio, Math.sqrt(mostPixels / (clientWidth * clientHeight)));
    const wanted = [Math.round(clientWidth * scale), Math.round(clientHeight * scale)] as const;
    if (wanted[0] !== width || wanted[1] !== height) this.renderer.setSize(...wanted, false);
  }
}
