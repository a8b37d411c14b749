// The holes and scorches that shots leave.
import * as three from "three";
import type { Game } from "./game";
import type { Frame, Path } from "./protocol";
import { softSpot } from "./textures";

const widths: Record<Path, number> = {
  hitscan: 0.09,
  laser: 0.08,
  spray: 0.3,
  arc: 0.4,
  projectile: 0.7,
  homing: 1.1,
};

export class Marks {
  readonly mesh: three.InstancedMesh;
  private edition = "";

  constructor(private readonly game: Game) {
    const material = new three.MeshBasicMaterial({
      map: softSpot(),
      transparent: true,
      opacity: 0.85,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -4,
      polygonOffsetUnits: -4,
    });
    this.mesh = new three.InstancedMesh(new three.PlaneGeometry(), material, game.level.mostMarks);
    this.mesh.setColorAt(0, new three.Color());
    Object.assign(this.mesh, { count: 0, frustumCulled: false });
  }

  clear(): void {
    this.mesh.count = 0;
  }

  update({ markCount, markEdition }: Frame): void {
    const { mesh } = this;
    mesh.count = markEdition === this.edition ? Math.min(mesh.count, markCount) : 0;
    this.edition = markEdition;
    if (mesh.count === markCount) return;

    const mark = new three.Object3D();
    for (const [path, position, normal, onPatternWall] of this.game.marks(mesh.count)) {
      mark.position.fromArray(position);
      mark.quaternion.setFromUnitVectors(new three.Vector3(0, 0, 1), new three.Vector3(...normal));
      mark.scale.setScalar(widths[path]);
      mark.updateMatrix();
      mesh.setMatrixAt(mesh.count, mark.matrix);
      mesh.setColorAt(mesh.count++, new three.Color(onPatternWall ? "#10151a" : "#2e2823"));
    }
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }
}
