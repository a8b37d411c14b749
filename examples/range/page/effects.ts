// Shots as they are seen. Each look is a function of the frame alone, so it pauses and rewinds.
import * as three from "three";
import { Glows } from "./glows";
import type { Tint } from "./glows";
import { Builder, palette, scatter, setPlace } from "./parts";
import type { Effect, Frame, Vec3, Weapon } from "./protocol";

const white: Tint = [1, 0.97, 0.88, 0.5];
const spark: Tint = [1, 0.72, 0.25, 0.6];
const fire: Tint = [1, 0.42, 0.08, 0.65];
const electric: Tint = [0.2, 0.6, 1, 0.65];
const dust: Tint = [0.72, 0.65, 0.56, 1];
const soot: Tint = [0.17, 0.16, 0.16, 1];
const vapour: Tint = [0.9, 0.9, 0.9, 1];
const cameraLine: Tint = [0.37, 0.86, 0.96, 1];
const targetLine: Tint = [0.4, 0.95, 0.4, 1];
const shotLine: Tint = [1, 0.3, 0.22, 1];

const flashTime = 0.055;
const tracerSpeed = 260;

const along = (from: Vec3, vector: Vec3, scale: number): Vec3 => [
  from[0] + vector[0] * scale,
  from[1] + vector[1] * scale,
  from[2] + vector[2] * scale,
];
const raised = (point: Vec3, height: number) => along(point, [0, 0, 1], height);
const fade = (age: number, life: number) => Math.max(1 - age / life, 0);
const mix = (from: Tint, to: Tint, share: number) =>
  from.map((part, i) => three.MathUtils.lerp(part, to[i] ?? 0, Math.min(share, 1))) as Tint;

/** A direction near `about`. */
function strewn(about: Vec3, serial: number, index: number, width: number): Vec3 {
  const part = (axis: number) => 2 * scatter(serial, 3 * index + axis) - 1;
  return along(about, [part(0), part(1), part(2)], width);
}

function missileModel(): three.Object3D {
  const build = new Builder();
  build.rod(palette.armour, [0, -0.5, 0], [0, -0.12, 0], 0.045);
  build.rod(palette.amber, [0, -0.12, 0], [0, 0, 0], 0.045, 0.005);
  build.box(palette.gunmetal, [0, -0.45, 0], [0.22, 0.1, 0.008]);
  build.box(palette.gunmetal, [0, -0.45, 0], [0.008, 0.1, 0.22]);
  return build.root;
}

export class Effects {
  readonly root = new three.Group();
  private readonly glows = new Glows();
  private readonly light = new three.PointLight("#ffb066", 0, 9);
  private readonly missiles = new three.Group();

  constructor() {
    this.root.add(this.glows.mesh, this.light, this.missiles);
  }

  update(frame: Frame, weapon: Weapon, lines: boolean): void {
    this.glows.clear();
    this.light.intensity = 0;
    for (const effect of frame.effects) this.effect(effect, frame);
    this.flames(frame);
    this.inFlight(frame);
    this.energy(frame, weapon);
    this.trajectory(frame.aim.trajectory ?? []);
    if (lines) this.directions(frame);
  }

  private trajectory(points: Vec3[]): void {
    this.glows.line(points, 0.006, cameraLine, 0.7);
    const landing = points.at(-1);
    if (landing) this.glows.spot(landing, 0.3, cameraLine);
  }

  private shine(at: Vec3, colour: string, intensity: number): void {
    if (intensity <= this.light.intensity) return;
    this.light.position.fromArray(at);
    this.light.color.set(colour);
    this.light.intensity = intensity;
  }

  private effect(effect: Effect, frame: Frame): void {
    const [kind, path, age, at, vector, entity, serial] = effect;
    const { glows } = this;
    switch (kind) {
      case "flash": {
        const muzzle = frame.figures.find(({ id }) => id === entity)?.muzzle;
        if (muzzle && path !== "laser" && path !== "spray") this.flash(muzzle, effect);
        return;
      }
      case "tracer": {
        // A hit is instant; the streak that follows it is only to show its path.
        const length = Math.hypot(...vector);
        const head = Math.min((age * tracerSpeed + 5) / length, 1);
        const tail = Math.max((age * tracerSpeed - 7) / length, 0);
        glows.streak(at, along(at, vector, head), 0.008, vapour, 0.25 * fade(age, 0.22));
        if (tail < 1)
          glows.streak(along(at, vector, tail), along(at, vector, head), 0.014, spark, 1.5);
        return;
      }
      case "impact":
        return this.strike(effect);
      case "blast":
        return this.blast(effect);
      case "exhaust":
        for (let i = 0; i < 3; ++i) {
          const puff = along(along(at, vector, i / 3), strewn([0, 0, 0.6], serial, i, 0.4), age);
          const strength = 0.35 * fade(age, 1.2) * Math.min(age * 12, 1);
          glows.spot(puff, 0.12 + 0.4 * age, vapour, strength, scatter(serial, i));
        }
        return;
      case "wake":
        if (age > 1 / 60)
          glows.streak(at, along(at, vector, 1), 0.04 + 0.2 * age, vapour, 0.5 * fade(age, 0.6));
        return;
      case "dust":
        for (let i = 0; i < 10; ++i) {
          const puff = along(
            at,
            [Math.sin(i * 0.63), Math.cos(i * 0.63), 0.15],
            0.3 + Math.sqrt(age),
          );
          glows.spot(puff, 0.25 + 0.4 * age, dust, 0.4 * fade(age, 0.9), scatter(serial, i));
        }
    }
  }

  private flash(muzzle: Vec3, [, path, age, , direction, , serial]: Effect): void {
    const strength = fade(age, flashTime);
    if (strength === 0) return;
    for (let i = 0; i < 4; ++i) {
      const at = along(muzzle, direction, 0.05 + 0.09 * i);
      this.glows.spot(
        at,
        0.19 - 0.035 * i,
        path === "arc" ? electric : fire,
        strength,
        scatter(serial, i),
      );
    }
    this.glows.spot(along(muzzle, direction, 0.06), 0.11, white, 2 * strength, scatter(serial, 4));
    this.shine(
      along(muzzle, direction, 0.2),
      path === "arc" ? "#7cc4ff" : "#ffb066",
      2.5 * strength,
    );
  }

  private sparks(
    [, , age, at, normal, , serial]: Effect,
    count: number,
    speed: number,
    tint: Tint,
  ) {
    for (let i = 0; i < count; ++i) {
      const heading = strewn(normal, serial, i, 1.1);
      const place = (time: number) => raised(along(at, heading, speed * time), -5 * time * time);
      const life = (0.05 + 0.04 * scatter(serial, -i)) * speed;
      this.glows.streak(place(age), place(age + 0.025), 0.012, tint, 1.5 * fade(age, life));
    }
  }

  private strike(effect: Effect): void {
    const [, path, age, at, normal, , serial] = effect;
    if (path === "spray") return;
    const tint = path === "arc" ? electric : spark;
    const puff = raised(along(at, normal, 0.35 * Math.sqrt(age)), 0.15 * age);
    this.glows.spot(puff, 0.1 + 0.45 * age, dust, 0.5 * fade(age, 0.6), scatter(serial, 0));
    this.glows.spot(at, path === "arc" ? 0.9 : 0.22, tint, 1.4 * fade(age, 0.1));
    this.sparks(effect, 5, 3.5, tint);
  }

  private blast(effect: Effect): void {
    const [, , age, at, normal, , serial] = effect;
    const grown = 1 - Math.exp(-9 * age);
    for (let i = 0; i < 14; ++i) {
      const puff = raised(
        along(at, strewn(normal, serial, i, 1), (2 - 0.09 * i) * grown),
        age * age,
      );
      const burning = fade(age, 0.16 + 0.05 * i);
      const tint =
        burning > 0.6 ? mix(fire, spark, (burning - 0.6) * 3) : mix(soot, fire, burning / 0.6);
      this.glows.spot(
        puff,
        0.45 + 0.6 * grown + 0.5 * age,
        tint,
        fade(age, 1.2),
        scatter(serial, i),
      );
    }
    this.glows.spot(at, 2, white, 1.5 * fade(age, 0.12));
    this.sparks(effect, 16, 9, spark);
    this.shine(along(at, normal, 0.8), "#ff9a4a", 60 * fade(age, 0.3));
  }

  private flames({ flames, figures: [own] }: Frame): void {
    for (const [at, velocity, spent] of flames) {
      const tint =
        spent < 0.3 ? mix(spark, fire, spent / 0.3) : mix(fire, soot, (spent - 0.3) / 0.55);
      const radius = 0.05 + 1.1 * spent ** 0.8;
      // Smeared back along its path, so that the stream is unbroken.
      for (const back of spent > 0.02 ? [0, 0.004, 0.008] : [0]) {
        this.glows.spot(
          along(at, velocity, -back),
          radius,
          tint,
          0.6 * (1 - spent),
          0.1 + 0.2 * spent + back * 9,
        );
      }
    }
    if (flames.some(([, , spent]) => spent < 0.05))
      this.shine(raised(own.muzzle, 0.3), "#ff8a3a", 2);
  }

  private inFlight({ projectiles, missiles }: Frame): void {
    for (const at of projectiles) {
      this.glows.spot(at, 0.2, fire);
      this.glows.spot(at, 0.08, white, 2);
    }
    while (this.missiles.children.length < missiles.length) this.missiles.add(missileModel());
    this.missiles.children.forEach((model, i) => {
      const place = missiles[i];
      model.visible = place !== undefined;
      if (!place) return;
      setPlace(model, place);
      model.updateMatrixWorld();
      const tail = model.localToWorld(new three.Vector3(0, -0.6, 0)).toArray();
      this.glows.spot(tail, 0.2, fire, 1.2);
      this.glows.spot(tail, 0.08, white, 2);
    });
  }

  /** Arcs, the beam, and the glow of a charge or a warm-up. */
  private energy({ arcs, weapon: held, figures: [{ muzzle }], time }: Frame, weapon: Weapon): void {
    const { glows } = this;
    for (const { points, brightness } of arcs) {
      glows.line(points, 0.09, electric, brightness);
      glows.line(points, 0.022, white, 1.6 * brightness);
    }
    const pulse = 1 + 0.12 * Math.sin(time * 70);
    const charge = Math.min(held.charge / weapon.chargeOrdinary, 1.5);
    glows.spot(muzzle, 0.12 * charge * pulse, electric, charge);
    if (weapon.path === "laser") glows.spot(muzzle, 0.1 * pulse, spark, held.warmup ?? 0);
    if (!held.beamEnd) return;
    glows.streak(muzzle, held.beamEnd, 0.06 * pulse, fire);
    glows.streak(muzzle, held.beamEnd, 0.018, white, 1.6);
    glows.spot(held.beamEnd, 0.5 * pulse, fire);
    glows.spot(held.beamEnd, 0.2, white, 2);
    this.shine(along(muzzle, [0, 0, 1], 0.2), "#ffb066", 0.6);
  }

  private directions({ camera, figures: [own], aim }: Frame): void {
    const line = (from: Vec3, to: Vec3, tint: Tint) => {
      this.glows.streak(from, to, 0.008, tint);
      this.glows.spot(to, 0.05, tint);
    };
    // Seen from the camera itself, its line is a point; starting it further out keeps it one.
    const [eye] = camera.place;
    const view = along(aim.looked, eye, -1);
    line(along(eye, view, Math.min(1.5 / Math.hypot(...view), 0.9)), aim.looked, cameraLine);
    line(own.muzzle, aim.target, targetLine);
    if (aim.shot) line(...aim.shot, shotLine);
  }
}
