// Hitboxes as wire cages, which show through walls and armour.
import * as three from "three";
import type { Hitbox } from "./protocol";

const mostPoints = 16384;
const arcSteps = 6;

/** Pairs of points: two outlines along the capsule, at right angles, and a ring at each end. */
function cage([from, to, radius]: Hitbox): three.Vector3[] {
  const ends = [new three.Vector3(...from), new three.Vector3(...to)] as const;
  const axis = ends[1].clone().sub(ends[0]);
  if (axis.lengthSq() < 1e-9) axis.set(0, 0, 1);
  const turn = new three.Quaternion().setFromUnitVectors(
    new three.Vector3(0, 0, 1),
    axis.normalize(),
  );
  const at = (end: three.Vector3, x: number, y: number, z: number) =>
    new three.Vector3(x, y, z).multiplyScalar(radius).applyQuaternion(turn).add(end);
  const half = Array.from({ length: arcSteps + 1 }, (_, i) => (Math.PI * i) / arcSteps);
  const outline = (x: number, y: number) => [
    ...half.map((angle) => at(ends[1], x * Math.cos(angle), y * Math.cos(angle), Math.sin(angle))),
    ...half.map((angle) =>
      at(ends[0], -x * Math.cos(angle), -y * Math.cos(angle), -Math.sin(angle)),
    ),
  ];
  const ring = (end: three.Vector3) =>
    half.map((angle) => at(end, Math.cos(2 * angle), Math.sin(2 * angle), 0));
  return [outline(1, 0), outline(0, 1), ...ends.map(ring)].flatMap((loop) =>
    loop.flatMap((point, i) => [point, loop[(i + 1) % loop.length] ?? point]),
  );
}

export class Cages {
  readonly lines: three.LineSegments;
  private readonly points = new three.BufferAttribute(new Float32Array(3 * mostPoints), 3);

  constructor(color: string) {
    const look = { color, depthTest: false, transparent: true, toneMapped: false, fog: false };
    this.lines = new three.LineSegments(
      new three.BufferGeometry().setAttribute("position", this.points),
      new three.LineBasicMaterial(look),
    );
    Object.assign(this.lines, { frustumCulled: false, renderOrder: 3 });
  }

  show(hitboxes: Hitbox[]): void {
    const points = hitboxes.flatMap(cage).slice(0, mostPoints);
    points.forEach(({ x, y, z }, i) => this.points.setXYZ(i, x, y, z));
    this.points.needsUpdate = this.lines.visible = points.length > 0;
    this.lines.geometry.setDrawRange(0, points.length);
  }
}
