// The palette, and shorthand for building models out of simple solids.
import * as three from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import type { Place, Vec3 } from "./protocol";

export function paint(color: string, roughness = 0.6, metalness = 0): three.MeshStandardMaterial {
  return new three.MeshStandardMaterial({ color, roughness, metalness });
}

export function lamp(color: string): three.MeshBasicMaterial {
  return new three.MeshBasicMaterial({ color, toneMapped: false });
}

export const palette = {
  armour: paint("#dfe3e2", 0.42),
  suit: paint("#38424d", 0.8),
  slate: paint("#4c6277", 0.5, 0.1),
  steel: paint("#77818a", 0.38, 0.7),
  gunmetal: paint("#3a414a", 0.45, 0.3),
  amber: paint("#f09a1e", 0.48),
  visor: paint("#0b141c", 0.12, 0.7),
  cyanLamp: lamp("#6fe6ff"),
  amberLamp: lamp("#ffc15e"),
  redLamp: lamp("#ff5a44"),
};

export function setPlace(object: three.Object3D, [position, rotation]: Place): void {
  object.position.fromArray(position);
  object.quaternion.fromArray(rotation);
}

/** Calls `visit` on each mesh under `root`. */
export function forEachMesh(
  root: three.Object3D,
  visit: (geometry: three.BufferGeometry, material: three.MeshBasicMaterial) => void,
): void {
  root.traverse((part) => {
    if (part instanceof three.Mesh)
      visit(part.geometry as three.BufferGeometry, part.material as three.MeshBasicMaterial);
  });
}

/** Adds solids to one object, in that object's frame. */
export class Builder {
  constructor(readonly root: three.Object3D = new three.Group()) {}

  add(geometry: three.BufferGeometry, material: three.Material, at: Vec3 = [0, 0, 0]): three.Mesh {
    const mesh = new three.Mesh(geometry, material);
    mesh.position.fromArray(at);
    mesh.castShadow = mesh.receiveShadow = !(material instanceof three.MeshBasicMaterial);
    this.root.add(mesh);
    return mesh;
  }

  box(material: three.Material, at: Vec3, size: Vec3, rounding = 0): three.Mesh {
    const shape =
      rounding > 0 ? new RoundedBoxGeometry(...size, 2, rounding) : new three.BoxGeometry(...size);
    return this.add(shape, material, at);
  }

  ball(material: three.Material, at: Vec3, radius: number): three.Mesh {
    return this.add(new three.SphereGeometry(radius, 20, 14), material, at);
  }

  rod(material: three.Material, from: Vec3, to: Vec3, radius: number, endRadius = radius) {
    const span = new three.Vector3(...to).sub(new three.Vector3(...from));
    const shape = new three.CylinderGeometry(endRadius, radius, span.length(), 16);
    const mesh = this.add(shape, material, from);
    mesh.position.addScaledVector(span, 0.5);
    mesh.quaternion.setFromUnitVectors(new three.Vector3(0, 1, 0), span.normalize());
    return mesh;
  }
}

/** From 0 up to 1, and always the same for the same numbers. It is only for looks. */
export function scatter(seed: number, index: number): number {
  let bits = Math.imul(seed, 0x9e3779b1) ^ Math.imul(index + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}
