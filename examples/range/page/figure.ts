// A suit of armour with one rigid piece on each joint of the solved pose. Each piece is modelled
// about its joint in the skeleton's T-pose, facing +Y. `side` is -1 on the left and 1 on the right.
import * as three from "three";
import { gunModel } from "./guns";
import { Builder, palette, setPlace } from "./parts";
import type { Frame, Weapon } from "./protocol";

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

export class Figure {
  readonly root = new three.Group();
  private readonly joints: three.Object3D[];
  private readonly hand = new three.Group();
  /** The figure's own copies of materials that the scenery shares, so that only it fades. */
  private readonly materials = new Map<three.Material, three.Material>();

  constructor(jointNames: string[]) {
    this.joints = jointNames.map((name) => {
      const build = new Builder();
      pieces[name.replace(/^(left|right)_/, "")]?.(build, name.startsWith("left") ? -1 : 1);
      return build.root;
    });
    this.root.add(...this.joints, this.hand);
    this.adopt(this.root);
  }

  update({ body }: Frame, weapon: Weapon, fade: number): void {
    body.joints.forEach((place, i) => {
      const joint = this.joints[i];
      if (joint) setPlace(joint, place);
    });
    setPlace(this.hand, body.gun);
    const gun = gunModel(weapon);
    if (gun.parent !== this.hand) this.adopt(this.hand.clear().add(gun));
    for (const material of this.materials.values()) {
      material.opacity = 1 - fade;
      // Its shadow stays.
      material.colorWrite = material.depthWrite = fade < 1;
    }
  }

  private adopt(model: three.Object3D): void {
    model.traverse((part) => {
      if (!(part instanceof three.Mesh)) return;
      const shared = part.material as three.Material;
      const own =
        this.materials.get(shared) ?? Object.assign(shared.clone(), { transparent: true });
      this.materials.set(shared, own).set(own, own);
      part.material = own;
      part.renderOrder = -1; // before the flames and glows, which write no depth
    });
  }
}
