// Draws the level's collision shapes, and dresses them with trim, paint and signs.
import * as three from "three";
import { Builder, paint, palette, setPlace } from "./parts";
import type { Frame, Level, Shape, Vec3 } from "./protocol";
import * as textures from "./textures";

const apronEnd = 8.5;
const flashTime = 0.25;
const blinds: Shape["look"][] = ["concrete", "wall", "cover", "container"];
const screenColours = {
  idle: "#5fb8d0",
  highlighted: "#8ff0ff",
  interacting: "#ffc15e",
  succeeded: "#8fe388",
  failed: "#ff6b57",
};

function covered(map: three.Texture, color = "#fff", roughness = 0.85): three.MeshStandardMaterial {
  return Object.assign(paint(color, roughness), { map });
}

/** Paint lies on a surface without fighting it for depth. */
function overlay(material: three.MeshStandardMaterial, layer = 2): three.Material {
  const offset = { polygonOffsetFactor: -layer, polygonOffsetUnits: -layer };
  return Object.assign(material, { polygonOffset: true, ...offset });
}

/** Gives each face texture coordinates in metres. */
function measured(shape: three.BufferGeometry): three.BufferGeometry {
  const [points, normals] = [shape.getAttribute("position"), shape.getAttribute("normal")];
  for (let i = 0; i < points.count; ++i) {
    const across = Math.abs(normals.getX(i)) > 0.7 ? points.getY(i) : points.getX(i);
    const along = Math.abs(normals.getZ(i)) > 0.7 ? points.getY(i) : points.getZ(i);
    shape.getAttribute("uv").setXY(i, across, along);
  }
  return shape;
}

function wedge([x, y, z]: Vec3): three.BufferGeometry {
  const side = new three.Shape().moveTo(-y, -z).lineTo(y, -z).lineTo(y, z);
  const solid = new three.ExtrudeGeometry(side, { depth: 2 * x, bevelEnabled: false });
  return solid
    .rotateX(Math.PI / 2)
    .rotateZ(Math.PI / 2)
    .translate(-x, 0, 0);
}

/** A rectangle that faces the firing line. */
function panel(build: Builder, material: three.Material, at: Vec3, width: number, height: number) {
  const mesh = build.add(new three.PlaneGeometry(width, height), material, at);
  mesh.castShadow = false;
  return mesh.rotateX(Math.PI / 2);
}

function sign(
  build: Builder,
  text: string,
  at: Vec3,
  width: number,
  height: number,
  plate?: string,
) {
  const material = covered(textures.lettering(text, width / height, "#eef2f5", plate));
  Object.assign(material, { transparent: true, depthWrite: false });
  return panel(build, overlay(material, 3), at, width, height);
}

export class Scenery {
  readonly root = new three.Group();
  /** Of all that casts a shadow. */
  readonly bounds = new three.Box3();
  private readonly targets = new Map<number, [three.Object3D, three.MeshStandardMaterial]>();
  private readonly platforms = new Map<number, three.Object3D>();
  private readonly blinds: [three.Object3D, three.Box3][] = [];
  private readonly screen = new three.MeshBasicMaterial({ map: textures.terminalScreen() });
  private readonly concrete = covered(textures.concrete());
  private readonly tread = covered(textures.treadPlate());
  private readonly hazard = covered(textures.hazard());
  private readonly rings = textures.bullseye();
  private readonly containers: three.Material[];

  constructor(level: Level) {
    const ribs = textures.corrugation();
    this.containers = ["#3f6f86", "#c9762a", "#cfd2cf", "#44566a"].map((colour) =>
      covered(ribs, colour, 0.55),
    );
    for (const shape of level.shapes) {
      const build = new Builder();
      build.root.position.fromArray(shape.center);
      build.root.rotation.z = -shape.yaw;
      this.model(build, shape);
      this.root.add(build.root);
      if (shape.kind !== "plane") this.bounds.expandByObject(build.root);
      if (shape.look === "platform") this.platforms.set(shape.id, build.root);
      if (blinds.includes(shape.look)) {
        const size = new three.Vector3(...shape.halfSize).multiplyScalar(2);
        this.blinds.push([
          build.root,
          new three.Box3().setFromCenterAndSize(build.root.position, size),
        ]);
      }
    }
    this.addMasts();
  }

  update(frame: Frame): void {
    this.screen.color.set(screenColours[frame.terminal.status]);
    for (const [id, place] of frame.platforms) {
      const model = this.platforms.get(id);
      if (model) setPlace(model, place);
    }
    for (const [id, position] of frame.targets) {
      const [model, skin] = this.targets.get(id) ?? [];
      if (!model || !skin) continue;
      model.position.fromArray(position);
      const hit = frame.effects.findLast((effect) => effect[0] === "impact" && effect[5] === id);
      skin.emissiveIntensity = hit ? 0.45 * Math.max(1 - hit[2] / flashTime, 0) : 0;
    }
  }

  /** Hides the walls and roofs between the eye and the point; with no point, shows them all. */
  reveal(eye: three.Vector3, point?: three.Vector3): void {
    const ray = new three.Ray(point ?? eye).lookAt(eye);
    for (const [model, box] of this.blinds) {
      const met = point && ray.intersectBox(box, new three.Vector3());
      model.visible = !met || met.distanceTo(point) > eye.distanceTo(point);
    }
  }

  private model(build: Builder, shape: Shape): void {
    const [x, y, z] = shape.halfSize;
    const block = (material: three.Material, size: Vec3 = [2 * x, 2 * y, 2 * z], lift = 0) =>
      build.add(measured(new three.BoxGeometry(...size).translate(0, 0, lift)), material);
    const band = (material: three.Material, height: number, lift: number, proud = 0.01) =>
      block(material, [2 * (x + proud), 2 * (y + proud), height], lift);
    const corners = (material: three.Material, width: number) => {
      for (const i of [-1, 1]) {
        for (const j of [-1, 1]) {
          const inset = width / 2 - 0.015;
          build.box(material, [i * (x - inset), j * (y - inset), 0], [width, width, 2 * z + 0.02]);
        }
      }
    };

    switch (shape.look) {
      case "ground":
        return this.ground(build);
      case "concrete":
        block(this.concrete);
        if (z > 1) band(palette.slate, 0.4, z - 0.1, 0.06);
        if (z > 1) band(palette.amber, 0.12, z - 0.5, 0.04);
        if (z > 3) sign(build, "AIMSTEP", [0, -y - 0.02, z - 2.6], 13, 3.4, "#2b3947");
        return;
      case "wall":
        return void block(this.concrete);
      case "hazard":
        return void block(this.hazard);
      case "platform":
        block(this.tread);
        return void band(this.hazard, 0.12, z - 0.07);
      case "deck":
        if (shape.kind === "ramp")
          return void build.add(measured(wedge(shape.halfSize)), this.tread);
        block(this.tread);
        build.box(palette.amber, [0.035 - x, 0, z - 0.025], [0.08, 2 * y + 0.01, 0.06]);
        return;
      case "cover":
        block(palette.slate);
        band(this.hazard, 0.14, z - 0.11);
        return corners(palette.gunmetal, 0.09);
      case "container":
        block(this.containers[shape.id % this.containers.length] ?? palette.slate);
        for (const end of [-1, 1]) band(palette.slate, 0.16, end * (z - 0.075));
        return corners(palette.slate, 0.18);
      case "post":
        block(palette.slate);
        build.box(palette.gunmetal, [0, 0, 0.015 - z], [0.6, 0.6, 0.03]);
        sign(build, `${shape.center[1]} m`, [0, -y - 0.01, z - 0.3], 0.56, 0.26, "#2b3947");
        return;
      case "pattern_wall":
        block(palette.slate);
        panel(
          build,
          overlay(covered(textures.patternBoard(2 * x, 2 * z)), 1),
          [0, -y, 0],
          2 * x,
          2 * z,
        );
        return;
      case "terminal":
        build.box(palette.armour, [0, 0, 0], [2 * x, 2 * y, 2 * z], 0.04);
        band(palette.slate, 0.5, 0.25 - z);
        band(palette.amber, 0.05, 0.55 - z);
        build.box(palette.gunmetal, [0, -y, 0.42], [0.68, 0.03, 0.54], 0.012);
        build.box(palette.gunmetal, [0, -y, 0], [0.6, 0.16, 0.04], 0.012).rotateX(0.4);
        panel(build, this.screen, [0, -y - 0.02, 0.42], 0.6, 0.45);
        return;
      case "target":
      case "drone":
        return this.target(build, shape);
    }
  }

  private target(build: Builder, { id, look, halfSize: [radius] }: Shape): void {
    const skin = look === "drone" ? paint("#f09a1e", 0.35) : covered(this.rings, "#fff", 0.4);
    skin.emissive.set("#ff9d3c");
    build.add(new three.SphereGeometry(radius, 40, 28), skin);
    this.targets.set(id, [build.root, skin]);
    if (look !== "drone") return;
    build.add(new three.TorusGeometry(radius, 0.06, 8, 32), palette.gunmetal);
    build.rod(palette.gunmetal, [0, 0, 0], [0, -radius - 0.03, 0], 0.24);
    build.ball(palette.redLamp, [0, 0.04 - radius, 0], 0.15);
    build.rod(palette.cyanLamp, [0, 0, 0], [0, 0, -radius - 0.02], 0.2);
  }

  private ground(build: Builder): void {
    const patch = (
      material: three.Material,
      x: number,
      y: number,
      width: number,
      depth: number,
    ) => {
      const shape = measured(new three.PlaneGeometry(width, depth, 8, 8).translate(x, y, 0));
      build.add(shape, material).castShadow = false;
    };
    const white = overlay(paint("#dcd9d0", 0.9));
    patch(covered(textures.sand(), "#fff", 1), 0, 0, 1400, 1400);
    patch(overlay(covered(textures.paving()), 1), 0, (apronEnd - 16) / 2, 48, apronEnd + 16);
    patch(overlay(this.hazard.clone()), 0, apronEnd - 0.2, 48, 0.4);
    patch(overlay(paint("#e39a26", 0.9)), 0, 0.9, 7, 0.12);
    for (const x of [-1.75, 1.75]) patch(white, x, 4.6, 0.08, 7);
    for (let y = 20; y <= 80; y += 10) patch(white, 0, y, 47, 0.2);
    sign(build, "FIRING LINE", [0, 1.4, 0], 2.8, 0.62).rotation.set(0, 0, 0);
    sign(build, "CRAWL", [-13, -5.4, 0], 2, 0.7).rotation.set(0, 0, 0);
  }

  /** They stand outside the walls, where the player cannot go. */
  private addMasts(): void {
    const build = new Builder(this.root);
    for (let y = -8; y < 90; y += 22) {
      for (const x of [-25.2, 25.2]) {
        build.rod(palette.slate, [x, y, 0], [x, y, 11], 0.2, 0.11);
        build.box(palette.gunmetal, [x, y, 11], [0.4, 2.6, 0.8]);
        for (const along of [-0.85, 0, 0.85]) {
          build.box(palette.amberLamp, [x - 0.2 * Math.sign(x), y + along, 11], [0.05, 0.65, 0.55]);
        }
      }
    }
  }
}
