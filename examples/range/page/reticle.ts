// The three-part reticle, the lock and the hit marker, in the library's interface units.
import { freshContext } from "./dom";
import type { Frame, Vec2, Vec3 } from "./protocol";

const interfaceHeight = 1080;
const hitMarkerTime = 0.22;

/** From the world to half-heights from the screen's centre, with y up; nothing if behind. */
export type Project = (point: Vec3) => Vec2 | undefined;

export function drawReticle(canvas: HTMLCanvasElement, frame?: Frame, project?: Project): void {
  const pen = freshContext(canvas);
  if (!frame || !project) return;
  const scale = canvas.height / interfaceHeight;
  pen.setTransform(scale, 0, 0, -scale, canvas.width / 2, canvas.height / 2);
  pen.lineCap = "round";

  const stroke = ([x, y]: Vec2, degrees: number, colour: string, width: number, path: Path2D) => {
    const thick = Math.max(width, (1.6 * devicePixelRatio) / scale);
    pen.save();
    pen.translate(x, y);
    pen.rotate((-degrees * Math.PI) / 180);
    Object.assign(pen, { strokeStyle: "#000a", lineWidth: 1.8 * thick }).stroke(path);
    Object.assign(pen, { strokeStyle: colour, lineWidth: thick }).stroke(path);
    pen.restore();
  };
  const ring = (radius: number, share = 1) => {
    const path = new Path2D();
    path.arc(0, 0, radius, Math.PI / 2, Math.PI / 2 - 2 * Math.PI * share, true);
    return path;
  };

  const { center, follow, ticks } = frame.reticle;
  for (const [at, degrees] of ticks) stroke(at, degrees, "#fff", 3, new Path2D("M0 0V13"));
  if (follow) stroke(follow, 0, "#ffb43c", 2.8, ring(11));
  if (center) stroke([0, 0], 0, "#fff", 3.4, ring(0.8));

  const hit = frame.score.lastHit;
  if (hit && hit.age < hitMarkerTime) {
    pen.globalAlpha = 1 - (hit.age / hitMarkerTime) ** 2;
    for (const degrees of [45, 135, 225, 315]) {
      stroke(follow ?? [0, 0], degrees, "#ff6b57", 3, new Path2D("M0 18V28"));
    }
    pen.globalAlpha = 1;
  }

  const lock = frame.weapon.lock;
  const target = frame.targets.find(([id]) => id === lock?.target);
  const seen = target && project(target[1]);
  if (!lock || !seen) return;
  const at: Vec2 = [(seen[0] * interfaceHeight) / 2, (seen[1] * interfaceHeight) / 2];
  const colour = lock.locked ? "#8fe388" : "#ffb43c";
  const reach = 92 - 30 * lock.progress;
  const corner = new Path2D(`M${reach - 18} ${reach}H${reach}V${reach - 18}`);
  for (const degrees of [0, 90, 180, 270]) stroke(at, degrees, colour, 3, corner);
  if (!lock.locked) stroke(at, 0, colour, 2, ring(56, lock.progress));
}
