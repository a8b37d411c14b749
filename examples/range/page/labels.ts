// Texts that hang on things in the scene: damage numbers, health bars and the dummy's zones.
import { scatter } from "./parts";
import { armourColour } from "./props";
import type { Frame, Level, Prop, Vec2, Vec3 } from "./protocol";
import { interfaceHeight } from "./reticle";
import type { Project } from "./reticle";

const numberTime = 1.1;

const plus = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

class Labeller {
  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly frame: Frame,
    private readonly level: Level,
    private readonly project: Project,
  ) {}

  draw(): void {
    for (const { id, kit, feet, joints, gun, health } of this.frame.figures.slice(1)) {
      const top = plus(joints[5]?.[0] ?? gun[0], [0, 0, 0.4]);
      if (health > 0 && this.isOfInterest(id, feet))
        this.healthBar(top, health / this.level.fullHealth[kit]);
    }
    for (const prop of this.frame.props) {
      if (prop.kind === "bullseye" || !this.isOfInterest(prop.id, prop.position)) continue;
      const { health, hitboxes } = this.level.propKinds[prop.kind];
      const height = Math.max(...hitboxes.map(([, to, radius]) => to[2] + radius));
      this.healthBar(plus(prop.position, [0, 0, height + 0.15]), prop.health / health);
      if (prop.kind === "dummy") this.zones(prop);
    }
    this.numbers();
  }

  /** With y down, for text. */
  private onScreen(point: Vec3): Vec2 | undefined {
    const at = this.project(point);
    return at && [at[0], -at[1]];
  }

  /** It is looked at, or the player has just hit it: so no label shows through a wall. */
  private isOfInterest(id: number, [x, y, z]: Vec3): boolean {
    const [lookedX, lookedY, lookedZ] = this.frame.aim.looked;
    if (Math.hypot(lookedX - x, lookedY - y) < 1 && Math.abs(lookedZ - z - 0.8) < 1.5) return true;
    return this.frame.numbers.some(({ victim }) => victim === id);
  }

  private text(text: string, [x, y]: Vec2, size: number, colour: string): void {
    Object.assign(this.pen, { font: `600 ${size}px Barlow`, fillStyle: colour });
    Object.assign(this.pen, { strokeStyle: "#0b1118d0", lineWidth: 6, lineJoin: "round" });
    this.pen.strokeText(text, x, y);
    this.pen.fillText(text, x, y);
  }

  private healthBar(point: Vec3, share: number): void {
    const [x, y] = this.onScreen(point) ?? [];
    if (x === undefined || y === undefined) return;
    Object.assign(this.pen, { fillStyle: "#0b1118c0" }).fillRect(x - 43, y - 14, 86, 13);
    Object.assign(this.pen, { fillStyle: "#ff6b57" }).fillRect(x - 40, y - 11, 80 * share, 7);
  }

  /** In a column at its side, from the highest zone down. */
  private zones({ position }: Prop): void {
    const { hitboxes, zones } = this.level.propKinds.dummy;
    const [x, y] = this.onScreen(plus(position, [0, 0, 1.2])) ?? [];
    const top = this.onScreen(plus(position, [0, 0, 2.2]));
    if (x === undefined || y === undefined || !top) return;
    const heightOf = (zone: number) => hitboxes.find((box) => box[3] === zone)?.[1][2] ?? NaN;
    const shown = [...zones.entries()].filter(([zone]) => !isNaN(heightOf(zone)));
    shown.sort(([a], [b]) => heightOf(b) - heightOf(a));
    this.pen.textAlign = "left";
    shown.forEach(([, { name, armour }], i) => {
      const at: Vec2 = [x + 0.75 * (y - top[1]) + 110, y + 32 * (i - 1)];
      this.text(`${name} · armour ${armour}`, at, 26, armourColour(armour));
    });
  }

  private numbers(): void {
    this.pen.textAlign = "center";
    for (const { tick, age, position, amount, zone } of this.frame.numbers) {
      const [x, y] = this.onScreen(position) ?? [];
      if (x === undefined || y === undefined || age > numberTime) continue;
      // Up and apart quickly, so that those of a burst do not cover one another.
      const risen = 60 + 330 * Math.sqrt(age + 0.02);
      const at: Vec2 = [x + (scatter(tick, 0) - 0.5) * 0.9 * risen, y - risen + 50];
      const colour = amount === 0 ? "#aab7c2" : zone === "head" ? "#ffb43c" : "#fff";
      this.pen.globalAlpha = 1 - (age / numberTime) ** 3;
      this.text(amount === 0 ? "blocked" : String(amount), at, amount === 0 ? 24 : 34, colour);
    }
    this.pen.globalAlpha = 1;
  }
}

export function drawLabels(
  pen: CanvasRenderingContext2D,
  frame: Frame,
  level: Level,
  project: Project,
): void {
  const { width, height } = pen.canvas;
  pen.setTransform(height / interfaceHeight, 0, 0, height / interfaceHeight, width / 2, height / 2);
  new Labeller(pen, frame, level, project).draw();
}
