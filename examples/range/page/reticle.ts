// The reticle, the scope, the lock and the marks of a hit or a wound, in the library's interface units.
import type { Frame, Vec2, Vec3 } from "./protocol";

export const interfaceHeight = 1080;
const hitMarkerTime = 0.22;
const woundTime = 1;

/** From the world to interface units from the screen's centre, with y up; nothing if behind. */
export type Project = (point: Vec3) => Vec2 | undefined;

/** Black but for a circle, with hairs that leave the middle to the reticle. */
function drawScope(pen: CanvasRenderingContext2D, weight: number): void {
  const radius = 500 + 400 * (1 - weight);
  const rim = pen.createRadialGradient(0, 0, radius - 50, 0, 0, radius);
  rim.addColorStop(0, "#0000");
  rim.addColorStop(1, "#05080b");
  Object.assign(pen, { globalAlpha: weight, fillStyle: rim }).fillRect(-4000, -540, 8000, 1080);
  Object.assign(pen, { strokeStyle: "#05080bcc", lineWidth: 2.5 });
  pen.stroke(new Path2D("M-900 0H-70M70 0H900M0 -540V-70M0 70V540"));
  pen.globalAlpha = 1;
}

export function drawReticle(pen: CanvasRenderingContext2D, frame: Frame, project: Project): void {
  const { width, height } = pen.canvas;
  const scale = height / interfaceHeight;
  pen.setTransform(scale, 0, 0, -scale, width / 2, height / 2);
  if (frame.camera.scope > 0) drawScope(pen, frame.camera.scope);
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

  const { center, follow, ticks, assist } = frame.reticle;
  for (const [at, degrees] of ticks) stroke(at, degrees, "#fff", 3, new Path2D("M0 0V13"));
  if (follow) stroke(follow, 0, "#ffb43c", 2.8, ring(11));
  if (center) stroke([0, 0], 0, "#fff", 3.4, ring(0.8));
  if (assist > 0) {
    pen.globalAlpha = assist;
    for (const degrees of [60, 240]) stroke([0, 0], degrees, "#5fdcf5", 2.5, ring(52, 1 / 6));
    pen.globalAlpha = 1;
  }

  const { wound } = frame.score;
  if (wound && wound.age < woundTime) {
    pen.globalAlpha = 1 - wound.age / woundTime;
    stroke([0, 0], (wound.bearing * 180) / Math.PI - 18, "#ff4634", 12, ring(230, 0.1));
    pen.globalAlpha = 1;
  }

  const hit = frame.score.lastHit;
  if (hit && hit.age < hitMarkerTime) {
    pen.globalAlpha = 1 - (hit.age / hitMarkerTime) ** 2;
    for (const degrees of [45, 135, 225, 315]) {
      stroke(follow ?? [0, 0], degrees, "#ff6b57", 3, new Path2D("M0 18V28"));
    }
    pen.globalAlpha = 1;
  }

  const lock = frame.weapon.lock;
  const prop = frame.props.find(({ id }) => id === lock?.target);
  const figure = frame.figures.find(({ id }) => id === lock?.target);
  const target = prop?.position ?? figure?.gun[0];
  const at = target && project(target);
  if (!lock || !at) return;
  const colour = lock.locked ? "#8fe388" : "#ffb43c";
  const reach = 92 - 30 * lock.progress;
  const corner = new Path2D(`M${reach - 18} ${reach}H${reach}V${reach - 18}`);
  for (const degrees of [0, 90, 180, 270]) stroke(at, degrees, colour, 3, corner);
  if (!lock.locked) stroke(at, 0, colour, 2, ring(56, lock.progress));
}
