// A model for each kind of weapon. The right hand is at the origin and the barrel runs along +Y.
// Long guns are modelled with the muzzle at (0, 0.6, 0.08), and stretched to the weapon's own.
import type * as three from "three";
import { Builder, palette } from "./parts";
import type { Weapon } from "./protocol";

const { gunmetal, steel, slate, amber, armour, suit, cyanLamp, amberLamp, redLamp } = palette;
const bore = 0.08;

class Gunsmith extends Builder {
  tube(material: three.Material, from: number, to: number, radius: number, z = bore, end = radius) {
    this.rod(material, [0, from, z], [0, to, z], radius, end);
  }

  slab(
    material: three.Material,
    from: number,
    to: number,
    z: number,
    width: number,
    height: number,
  ) {
    return this.box(material, [0, (from + to) / 2, z], [width, to - from, height], 0.008);
  }

  grip(): void {
    this.slab(suit, 0.025, 0.07, 0, 0.032, 0.115).rotateX(-0.3);
    this.slab(gunmetal, 0.06, 0.125, 0.012, 0.017, 0.017);
  }

  receiver(): void {
    this.grip();
    this.slab(gunmetal, -0.03, 0.24, 0.075, 0.052, 0.08);
    this.slab(suit, 0.23, 0.38, 0.028, 0.04, 0.045);
    this.tube(steel, -0.12, -0.02, 0.018);
    this.slab(slate, -0.19, -0.08, 0.07, 0.042, 0.07);
    this.slab(suit, -0.205, -0.175, 0.052, 0.046, 0.125);
  }

  sight(): void {
    this.slab(gunmetal, 0.06, 0.12, 0.125, 0.02, 0.03);
    this.tube(gunmetal, 0.03, 0.16, 0.02, 0.152);
    this.tube(cyanLamp, 0.028, 0.162, 0.012, 0.152);
  }
}

const designs = {
  pistol(gun: Gunsmith) {
    gun.grip();
    gun.slab(steel, 0, 0.21, bore, 0.034, 0.042);
    gun.slab(gunmetal, 0.01, 0.19, 0.052, 0.032, 0.026);
    gun.tube(gunmetal, 0.2, 0.22, 0.01);
  },
  rifle(gun: Gunsmith) {
    gun.receiver();
    gun.sight();
    gun.slab(gunmetal, 0.14, 0.205, -0.02, 0.03, 0.15).rotateX(0.22);
    gun.slab(slate, 0.24, 0.46, 0.062, 0.05, 0.086);
    gun.slab(amber, 0.27, 0.42, 0.085, 0.054, 0.018);
    gun.slab(gunmetal, 0.43, 0.45, 0.118, 0.017, 0.04);
    gun.tube(steel, 0.46, 0.56, 0.011);
    gun.tube(gunmetal, 0.545, 0.6, 0.017);
  },
  machineGun(gun: Gunsmith) {
    gun.receiver();
    gun.slab(slate, 0, 0.27, 0.115, 0.07, 0.04);
    gun.slab(amber, 0.12, 0.23, -0.015, 0.13, 0.12);
    gun.tube(gunmetal, 0.24, 0.56, 0.026);
    for (let y = 0.28; y < 0.52; y += 0.05) gun.tube(steel, y, y + 0.02, 0.033);
    gun.slab(steel, 0.55, 0.6, bore, 0.06, 0.036);
  },
  shotgun(gun: Gunsmith) {
    gun.receiver();
    gun.tube(steel, 0.24, 0.6, 0.017);
    gun.tube(gunmetal, 0.24, 0.56, 0.015, 0.046);
    gun.tube(amber, 0.28, 0.44, 0.028, 0.044);
  },
  rail(gun: Gunsmith) {
    gun.receiver();
    gun.sight();
    for (const z of [0.052, 0.108]) gun.slab(armour, 0.22, 0.6, z, 0.044, 0.026);
    gun.tube(cyanLamp, 0.24, 0.57, 0.011);
    for (const y of [0.28, 0.38, 0.48]) gun.slab(gunmetal, y, y + 0.025, bore, 0.058, 0.094);
  },
  projectile(gun: Gunsmith) {
    gun.receiver();
    gun.tube(amber, 0.12, 0.26, 0.07, 0.045);
    gun.tube(slate, 0.26, 0.57, 0.036);
    gun.tube(gunmetal, 0.55, 0.6, 0.043);
    gun.slab(gunmetal, 0.3, 0.32, 0.14, 0.03, 0.07);
  },
  arc(gun: Gunsmith) {
    gun.receiver();
    gun.tube(cyanLamp, 0.24, 0.5, 0.022);
    for (let y = 0.25; y < 0.48; y += 0.045) gun.tube(steel, y, y + 0.022, 0.046);
    for (const x of [-1, 1])
      gun.rod(amber, [0.04 * x, 0.46, bore], [0.03 * x, 0.6, bore], 0.014, 0.005);
  },
  laser(gun: Gunsmith) {
    gun.receiver();
    gun.slab(armour, 0.14, 0.52, 0.085, 0.08, 0.1);
    for (let y = 0.18; y < 0.4; y += 0.04) gun.slab(gunmetal, y, y + 0.017, 0.12, 0.09, 0.06);
    gun.slab(amberLamp, 0.2, 0.48, 0.07, 0.083, 0.017);
    gun.tube(gunmetal, 0.52, 0.595, 0.03, bore, 0.042);
    gun.tube(amberLamp, 0.59, 0.6, 0.03);
  },
  homing(gun: Gunsmith) {
    gun.grip();
    gun.slab(suit, 0.28, 0.38, 0.025, 0.04, 0.06);
    gun.tube(slate, -0.22, 0.56, 0.058, 0.1);
    gun.tube(gunmetal, 0.52, 0.6, 0.062, 0.1, 0.076);
    gun.tube(gunmetal, -0.28, -0.2, 0.074, 0.1, 0.06);
    gun.tube(amber, 0.4, 0.46, 0.061, 0.1);
    gun.box(armour, [-0.08, 0.22, 0.14], [0.06, 0.14, 0.07], 0.01);
    gun.box(redLamp, [-0.08, 0.22, 0.14], [0.035, 0.144, 0.035]);
  },
  spray(gun: Gunsmith) {
    gun.receiver();
    gun.rod(amber, [-0.07, 0.18, -0.015], [0.07, 0.18, -0.015], 0.052);
    gun.tube(steel, 0.24, 0.48, 0.02);
    gun.tube(suit, 0.26, 0.38, 0.03, 0.05);
    gun.tube(gunmetal, 0.44, 0.59, 0.03, bore, 0.044);
    gun.ball(cyanLamp, [0, 0.6, 0.045], 0.011);
  },
};

function designOf(weapon: Weapon): keyof typeof designs {
  if (weapon.muzzle[1] < 0.35) return "pistol";
  if (weapon.path !== "hitscan") return weapon.path;
  if (weapon.charged) return "rail";
  if (weapon.pellets > 1) return "shotgun";
  return weapon.handling < 20 ? "machineGun" : "rifle";
}

/** `built` keeps one holder's models. */
export function gunModel(weapon: Weapon, built: Map<string, three.Object3D>): three.Object3D {
  const design = designOf(weapon);
  let model = built.get(design);
  if (!model) {
    const gun = new Gunsmith();
    designs[design](gun);
    built.set(design, (model = gun.root));
  }
  const [x, y, z] = weapon.muzzle;
  model.scale.y = Math.max(y / (design === "pistol" ? 0.22 : 0.6), 0.1);
  model.position.set(x, 0, z - bore);
  return model;
}
