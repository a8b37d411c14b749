// What can be shot and does nothing: bullseyes, drones, the dummy and barrels.
import * as three from "three";
import { Builder, paint, palette } from "./parts";
import type { Frame, Hitbox, Level, Prop, PropShape } from "./protocol";
import { bullseye } from "./textures";

const flashTime = 0.25;
const armourColours = ["#8fe388", "#e4e86a", "#ffb43c", "#ff7a57", "#8fb4e8"];

export const armourColour = (armour: number) => armourColours[armour] ?? "#c9a7ff";

function capsule(build: Builder, [from, to, radius]: Hitbox, material: three.Material): void {
  build.rod(material, from, to, radius);
  for (const end of [from, to]) build.ball(material, end, radius);
}

/** Returns the materials that flash when it is hit. */
function model(build: Builder, { kind }: Prop, shape: PropShape): three.MeshStandardMaterial[] {
  const radius = shape.hitboxes[0]?.[2] ?? 0;
  if (kind === "dummy") {
    const skins = shape.zones.map(({ armour }) => paint(armourColour(armour), 0.5));
    for (const hitbox of shape.hitboxes) capsule(build, hitbox, skins[hitbox[3]] ?? palette.slate);
    build.rod(palette.gunmetal, [0, 0, 0], [0, 0, 0.04], 0.5);
    build.rod(palette.gunmetal, [0, 0, 0.8], [0, 0, 1.9], 0.07);
    return skins;
  }
  const skin = paint({ bullseye: "#fff", drone: "#f09a1e", barrel: "#c23b2b" }[kind], 0.4);
  if (kind === "barrel") {
    build.rod(skin, [0, 0, 0], [0, 0, 0.95], radius - 0.02);
    for (const z of [0, 0.9]) build.rod(palette.gunmetal, [0, 0, z], [0, 0, z + 0.06], radius);
    build.rod(palette.amber, [0, 0, 0.4], [0, 0, 0.56], radius - 0.01);
    return [skin];
  }
  build.add(new three.SphereGeometry(radius, 40, 28), skin);
  if (kind === "bullseye") return [Object.assign(skin, { map: bullseye() })];
  build.add(new three.TorusGeometry(radius, 0.06, 8, 32), palette.gunmetal);
  build.rod(palette.gunmetal, [0, 0, 0], [0, -radius - 0.03, 0], 0.24);
  build.ball(palette.redLamp, [0, 0.04 - radius, 0], 0.15);
  build.rod(palette.cyanLamp, [0, 0, 0], [0, 0, -radius - 0.02], 0.2);
  return [skin];
}

export class Props {
  readonly root = new three.Group();
  private readonly models = new Map<number, [three.Object3D, three.MeshStandardMaterial[]]>();

  update({ props, effects }: Frame, level: Level): void {
    for (const child of this.root.children) child.visible = false;
    for (const prop of props) {
      const [shown, skins] = this.models.get(prop.id) ?? this.add(prop, level);
      shown.visible = true;
      shown.position.fromArray(prop.position);
      const hit = effects.findLast((effect) => effect[0] === "impact" && effect[5] === prop.id);
      const brightest = prop.kind === "dummy" ? 0.08 : 0.35; // its colours tell its zones
      const glow = hit ? brightest * Math.max(1 - hit[2] / flashTime, 0) : 0;
      for (const skin of skins) skin.emissive.set("#ff9d3c").multiplyScalar(glow);
    }
  }

  private add(prop: Prop, level: Level): [three.Object3D, three.MeshStandardMaterial[]] {
    const build = new Builder();
    const skins = model(build, prop, level.propKinds[prop.kind]);
    this.models.set(prop.id, [build.root, skins]);
    this.root.add(build.root);
    return [build.root, skins];
  }
}
