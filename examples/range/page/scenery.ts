// Draws a file's triangles; or the range's blocks, dressed with trim, paint and signs.
import * as three from "three";
import { Builder, paint, palette, setPlace } from "./parts";
import type { Block, Frame, Level, Vec3 } from "./protocol";
import * as textures from "./textures";

const apronEnd = 8.5;
const shadowReach = 70;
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
  private readonly movers = new Map<number, three.Object3D>();
  private readonly screen = new three.MeshBasicMaterial({ map: textures.terminalScreen() });
  private readonly concrete = covered(textures.concrete());
  private readonly tread = covered(textures.treadPlate());
  private readonly hazard = covered(textures.hazard());
  private readonly containers: three.Material[];

  constructor(level: Level, triangles: () => Float32Array) {
    const ribs = textures.corrugation();
    this.containers = ["#3f6f86", "#c9762a", "#cfd2cf", "#44566a"].map((colour) =>
      covered(ribs, colour, 0.55),
    );
    if (level.name !== "") {
      this.addMesh(triangles(), level.start);
      return;
    }
    for (const block of level.blocks) {
      const build = new Builder();
      if (block.look !== "ground") build.root.position.fromArray(block.center);
      build.root.rotation.z = -block.yaw;
      this.model(build, block);
      this.root.add(build.root);
      if (block.look !== "ground") this.bounds.expandByObject(build.root);
      if (block.look === "platform" || block.look === "door") this.movers.set(block.id, build.root);
    }
    this.addMasts();
  }

  update({ prompt, movers }: Frame): void {
    this.screen.color.set(screenColours[prompt.thing === "terminal" ? prompt.status : "idle"]);
    for (const [id, place] of movers) {
      const model = this.movers.get(id);
      if (model) setPlace(model, place);
    }
  }

  /** Both sides of a triangle collide, so both are drawn. Steep ones are darker. */
  private addMesh(corners: Float32Array, start: Vec3): void {
    const shape = new three.BufferGeometry();
    const count = corners.length / 3;
    shape.setAttribute("position", new three.BufferAttribute(corners, 3));
    shape.setAttribute("uv", new three.BufferAttribute(new Float32Array(2 * count), 2));
    shape.computeVertexNormals();
    const normals = shape.getAttribute("normal");
    const colours = new three.BufferAttribute(new Float32Array(3 * count), 3);
    for (let i = 0; i < count; ++i) {
      if (Math.abs(normals.getZ(i)) > 0.7) colours.setXYZ(i, 1.5, 1.35, 1.1);
      else colours.setXYZ(i, 0.85, 1.05, 1.3);
    }
    const skin = { vertexColors: true, side: three.DoubleSide };
    const material = Object.assign(covered(textures.paving()), skin);
    const mesh = new Builder(this.root).add(
      measured(shape.setAttribute("color", colours)),
      material,
    );
    const near = new three.Box3().expandByPoint(new three.Vector3(...start));
    this.bounds.setFromObject(mesh).expandByScalar(3).intersect(near.expandByScalar(shadowReach));
  }

  private model(build: Builder, shape: Block): void {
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
        if (shape.wedge) return void build.add(measured(wedge(shape.halfSize)), this.tread);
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
      case "supplies":
        build.box(palette.slate, [0, 0, 0], [2 * x, 2 * y, 2 * z], 0.03);
        band(palette.amber, 0.06, 0.12 - z);
        for (const i of [-1, 1])
          build.box(palette.gunmetal, [0.23 * i, -y, -0.2], [0.42, 0.03, 0.9]);
        sign(build, "SUPPLIES", [0, -y - 0.01, 0.55], 0.9, 0.26, "#2f7d4b");
        return;
      case "door":
        block(palette.slate);
        band(this.hazard, 0.3, 0.3 - z);
        sign(build, "LIVE FIRE", [0, y + 0.01, 0.45], 1.7, 0.5, "#a8382c").rotateY(Math.PI);
        sign(build, "RANGE", [0, -y - 0.01, 0.45], 1.7, 0.5, "#2b3947");
        return;
    }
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
    for (const y of [-19, -49]) patch(overlay(paint("#a8382c", 0.9)), 0, y, 47, 0.2);
    const marking = (text: string, x: number, y: number, turn = 0) =>
      sign(build, text, [x, y, 0], 2, 0.7).rotation.set(0, 0, turn);
    marking("CRAWL", -13, -5.4);
    marking("CRAWL", -8, -9.4);
    marking("CLIMB", 3.3, -12, -Math.PI / 2);
    marking("YARD", 0, -14.4, Math.PI);
  }

  /** They stand outside the walls, where the player cannot go. */
  private addMasts(): void {
    const build = new Builder(this.root);
    for (let y = -52; y < 90; y += 22) {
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
