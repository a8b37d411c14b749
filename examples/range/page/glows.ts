// Soft spots and streaks that face the camera, all drawn in one call and refilled every frame.
import * as three from "three";
import type { Vec3 } from "./protocol";

/** Screen colour, and how much it hides of what is behind it: 0 is pure light, 1 is smoke. */
export type Tint = [red: number, green: number, blue: number, cover: number];

const capacity = 8192;
const stride = 12;

const vertexShader = `
  attribute vec4 start, end, tint;
  varying vec2 across;
  varying vec4 colour;
  varying float seed;
  void main() {
    vec3 a = (viewMatrix * vec4(start.xyz, 1.0)).xyz, b = (viewMatrix * vec4(end.xyz, 1.0)).xyz;
    vec3 point = position.y < 0.0 ? a : b;
    float radius = max(start.w, -point.z * 0.0016); // never so thin as to flicker
    if (start.xyz == end.xyz) {
      across = position.xy;
      point += vec3(across * radius, 0.0) - normalize(point) * min(0.5 * radius, 0.3 * length(point));
    } else {
      across = vec2(position.x, 0.0);
      vec3 side = cross(b - a, point);
      point += side / max(length(side), 1e-9) * position.x * radius;
    }
    colour = tint;
    seed = end.w;
    gl_Position = projectionMatrix * vec4(point, 1.0);
  }`;

const fragmentShader = `
  varying vec2 across;
  varying vec4 colour;
  varying float seed;
  void main() {
    float reach = length(across);
    if (seed > 0.0) {
      vec2 p = across * 4.0 + seed * 40.0;
      p += 0.9 * sin(1.7 * p.yx);
      reach *= 1.24 + 0.24 * sin(p.x) * sin(p.y);
    }
    gl_FragColor = colour * (1.0 - smoothstep(0.0, 1.0, reach));
  }`;

export class Glows {
  readonly mesh: three.Mesh;
  private readonly shape = new three.InstancedBufferGeometry();
  private readonly data = new three.InstancedInterleavedBuffer(
    new Float32Array(capacity * stride),
    stride,
  );

  constructor() {
    const square = new three.PlaneGeometry(2, 2);
    this.shape.setIndex(square.index).setAttribute("position", square.getAttribute("position"));
    this.data.setUsage(three.DynamicDrawUsage);
    ["start", "end", "tint"].forEach((name, i) => {
      this.shape.setAttribute(name, new three.InterleavedBufferAttribute(this.data, 4, 4 * i));
    });
    const material = new three.ShaderMaterial({
      vertexShader,
      fragmentShader,
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: three.DoubleSide,
      forceSinglePass: true,
    });
    this.mesh = new three.Mesh(this.shape, material);
    Object.assign(this.mesh, { frustumCulled: false, renderOrder: 2 });
  }

  clear(): void {
    this.shape.instanceCount = 0;
    this.data.needsUpdate = true;
  }

  /** A `seed` above 0 gives it a ragged edge. */
  spot(at: Vec3, radius: number, tint: Tint, strength = 1, seed = 0): void {
    this.streak(at, at, radius, tint, strength, seed);
  }

  streak(from: Vec3, to: Vec3, radius: number, tint: Tint, strength = 1, seed = 0): void {
    if (!(strength > 0) || this.shape.instanceCount === capacity) return;
    const values = [...from, radius, ...to, seed, ...tint.map((part) => part * strength)];
    this.data.set(values, stride * this.shape.instanceCount++);
  }

  line(points: Vec3[], radius: number, tint: Tint, strength = 1): void {
    points.forEach((point, i) => {
      const next = points[i + 1];
      if (next) this.streak(point, next, radius, tint, strength);
    });
  }
}
