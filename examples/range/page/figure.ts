// The turret, and a suit of armour with one rigid piece on each joint of the solved pose. Each piece is modelled
// about its joint in the skeleton's T-pose, facing +Y. `side` is -1 on the left and 1 on the right.
import * as three from "three";
import { gunModel } from "./guns";
import { Builder, palette, setPlace } from "./parts";
import type { Figure, Kit, Weapon } from "./protocol";

const { armour, suit, slate, amber, visor, gunmetal, cyanLamp } = palette;

const pieces: Record<string, (build: Builder, side: number) => void> = {
  pelvis(build) {
    build.box(suit, [0, 0, -0.02], [0.3, 0.2, 0.19], 0.07);
    build.box(slate, [0, 0, 0.05], [0.33, 0.225, 0.06], 0.025);
    build.box(armour, [0, 0.085, -0.04], [0.13, 0.05, 0.13], 0.02);
    for (const x of [-0.085, 0.085]) build.box(slate, [x, -0.115, 0.02], [0.11, 0.05, 0.1], 0.015);
  },
  lower_spine(build) {
    build.box(suit, [0, 0, 0.06], [0.26, 0.185, 0.22], 0.08);
    build.box(slate, [0, 0.08, 0.06], [0.16, 0.04, 0.1], 0.018);
  },
  upper_spine(build) {
    build.box(suit, [0, 0, 0.06], [0.29, 0.2, 0.22], 0.08);
    build.box(armour, [0, 0, 0.085], [0.305, 0.22, 0.1], 0.045);
  },
  chest(build) {
    build.box(armour, [0, 0.005, 0.06], [0.34, 0.245, 0.22], 0.065);
    build.box(amber, [0, 0.12, 0.08], [0.14, 0.025, 0.05], 0.01);
    build.rod(slate, [0, 0, 0.15], [0, 0, 0.195], 0.1, 0.085);
    build.box(slate, [0, -0.15, 0.02], [0.25, 0.11, 0.3], 0.03);
    build.box(armour, [0, -0.2, 0.075], [0.17, 0.03, 0.14], 0.012);
    build.box(amber, [0, -0.2, -0.06], [0.17, 0.025, 0.06], 0.01);
    build.box(cyanLamp, [0, -0.216, 0.1], [0.1, 0.005, 0.014]);
    for (const x of [-0.13, 0.13]) build.rod(gunmetal, [x, -0.15, -0.1], [x, -0.15, 0.11], 0.03);
  },
  neck: (build) => build.rod(suit, [0, 0, -0.02], [0, 0, 0.11], 0.056),
  head(build) {
    build.ball(armour, [0, 0, 0.065], 0.118).scale.set(0.92, 1.06, 1);
    build.box(visor, [0, 0.07, 0.06], [0.175, 0.125, 0.075], 0.035);
    build.box(slate, [0, 0.055, -0.012], [0.14, 0.14, 0.075], 0.03);
    build.add(
      new three.TorusGeometry(0.108, 0.016, 8, 20, 2.7)
        .rotateX(Math.PI / 2)
        .rotateZ(-Math.PI / 2)
        .scale(1.5, 1.06, 1),
      amber,
      [0, 0, 0.065],
    );
    build.rod(slate, [-0.117, -0.005, 0.045], [0.117, -0.005, 0.045], 0.045);
    build.rod(cyanLamp, [-0.119, -0.005, 0.045], [0.119, -0.005, 0.045], 0.015);
  },
  clavicle: (build, side) => build.rod(suit, [0, 0, 0], [0.15 * side, 0, 0], 0.052),
  shoulder(build, side) {
    build.rod(suit, [0, 0, 0], [0.3 * side, 0, 0], 0.055, 0.045);
    build.box(amber, [0.025 * side, 0, 0.004], [0.185, 0.145, 0.14], 0.062);
    build.rod(armour, [0.135 * side, 0, 0], [0.24 * side, 0, 0], 0.06, 0.054);
  },
  elbow(build, side) {
    build.ball(slate, [0, 0, 0], 0.053);
    build.rod(suit, [0, 0, 0], [0.3 * side, 0, 0], 0.044, 0.032);
    build.rod(armour, [0.06 * side, 0, 0], [0.24 * side, 0, 0], 0.056, 0.043);
  },
  hand(build, side) {
    build.ball(suit, [0, 0, 0], 0.036);
    build.box(suit, [0.03 * side, 0, 0.012], [0.095, 0.085, 0.04], 0.018);
    build.box(suit, [0.07 * side, -0.004, -0.012], [0.036, 0.08, 0.065], 0.016);
    build.box(slate, [0.03 * side, 0, 0.033], [0.06, 0.06, 0.014], 0.006);
    build.rod(suit, [0, 0.03, -0.01], [0.05 * side, 0.05, -0.03], 0.015);
  },
  hip(build, side) {
    build.ball(suit, [0, 0, 0], 0.088);
    build.rod(suit, [0, 0, 0], [0, 0, -0.43], 0.086, 0.06);
    build.rod(armour, [0, 0.004, -0.11], [0, 0.004, -0.34], 0.094, 0.077);
    build.box(slate, [0.088 * side, 0, -0.2], [0.04, 0.1, 0.14], 0.015);
  },
  knee(build) {
    build.ball(suit, [0, 0, 0], 0.064);
    build.box(amber, [0, 0.05, 0], [0.1, 0.055, 0.12], 0.026);
    build.rod(suit, [0, 0, 0], [0, 0, -0.43], 0.058, 0.042);
    build.rod(armour, [0, 0, -0.08], [0, 0.002, -0.35], 0.072, 0.054);
  },
  foot(build) {
    build.ball(suit, [0, 0, 0.01], 0.055);
    build.box(slate, [0, 0.055, -0.025], [0.105, 0.25, 0.085], 0.035);
    build.box(gunmetal, [0, 0.055, -0.066], [0.112, 0.26, 0.028], 0.012);
  },
};

const foeColours = new Map<three.Material, string>([
  [armour, "#a8382c"],
  [amber, "#2c3138"],
  [slate, "#4a3f3d"],
  [cyanLamp, "#ffd23c"],
]);
const fallTime = 0.45;
const lingerTime = 2;

function turretBase(): three.Object3D {
  const build = new Builder();
  build.rod(gunmetal, [0, 0, 0.2], [0, 0, 0.9], 0.11);
  build.rod(armour, [0, 0, 0.3], [0, 0, 0.72], 0.28, 0.22);
  for (const angle of [0.5, 2.6, 4.7]) {
    build.rod(slate, [0, 0, 0.45], [0.55 * Math.sin(angle), 0.55 * Math.cos(angle), 0], 0.05);
  }
  return build.root;
}

function turretHead(): three.Object3D {
  const build = new Builder();
  build.box(armour, [0, -0.05, 0], [0.36, 0.46, 0.26], 0.05);
  build.box(slate, [0.24, -0.08, -0.03], [0.14, 0.26, 0.24], 0.02);
  build.rod(gunmetal, [0, 0, 0], [0, 0.44, 0], 0.045);
  build.ball(cyanLamp, [-0.11, 0.17, 0.06], 0.04);
  return build.root;
}

export class FigureModel {
  readonly root = new three.Group();
  /** Its children are placed in the world, while the root tips about the feet. */
  private readonly body = new three.Group();
  private readonly joints: three.Object3D[] = [];
  private readonly hand = new three.Group();
  private readonly base?: three.Object3D;
  private readonly guns = new Map<string, three.Object3D>();
  /** The figure's own copies of materials that the scenery shares, so that only it fades. */
  private readonly materials = new Map<three.Material, three.Material>();

  constructor(
    private readonly kit: Kit,
    jointNames: string[],
  ) {
    if (kit === "turret") {
      this.body.add((this.base = turretBase()));
      this.hand.add(turretHead());
    } else {
      for (const name of jointNames) {
        const build = new Builder();
        pieces[name.replace(/^(left|right)_/, "")]?.(build, name.startsWith("left") ? -1 : 1);
        this.joints.push(build.root);
      }
    }
    this.adopt(this.root.add(this.body.add(...this.joints, this.hand)));
  }

  update(figure: Figure, weapon: Weapon, fade: number): void {
    figure.joints.forEach((place, i) => {
      const joint = this.joints[i];
      if (joint) setPlace(joint, place);
    });
    this.base?.position.fromArray(figure.feet);
    setPlace(this.hand, figure.gun);
    if (this.kit !== "turret") {
      const gun = gunModel(weapon, this.guns);
      if (gun.parent !== this.hand) this.adopt(this.hand.clear().add(gun));
    }
    this.tip(figure);
    const sunk = this.kit === "player" ? 0 : (figure.deadFor ?? 0) - lingerTime;
    const gone = Math.max(fade, Math.min(sunk, 1));
    this.root.visible = sunk < 1;
    for (const material of this.materials.values()) {
      material.opacity = 1 - gone;
      // Its shadow stays.
      material.colorWrite = material.depthWrite = gone < 1;
    }
  }

  /** The dead fall backward, unless they lie already. It is only for looks. */
  private tip({ feet, gun, deadFor = 0 }: Figure): void {
    const upright = gun[0][2] - feet[2] > 0.55;
    const share = upright ? Math.min(deadFor / fallTime, 1) ** 2 : 0;
    const across = new three.Vector3(1, 0, 0).applyQuaternion(this.hand.quaternion).setZ(0);
    this.root.quaternion.setFromAxisAngle(across.normalize(), 1.45 * share);
    this.root.position.fromArray(feet).z += 0.15 * share;
    this.body.position.fromArray(feet).negate();
  }

  private adopt(model: three.Object3D): void {
    model.traverse((part) => {
      if (!(part instanceof three.Mesh)) return;
      const shared = part.material as three.MeshBasicMaterial;
      part.material = this.materials.get(shared) ?? this.copyOf(shared);
      part.renderOrder = -1; // before the flames and glows, which write no depth
    });
  }

  private copyOf(shared: three.MeshBasicMaterial): three.Material {
    const own = Object.assign(shared.clone(), { transparent: true, clippingPlanes: null });
    if (this.kit !== "player") own.color.set(foeColours.get(shared) ?? own.color);
    this.materials.set(shared, own).set(own, own);
    return own;
  }
}
