// The sky, the sun and the far hills.
import * as three from "three";
import { scatter } from "./parts";

const towardSun = new three.Vector3(-0.72, -0.42, 0.5).normalize();
const haze = new three.Color("#e3d3c0");

function skyDome(): three.Mesh {
  const material = new three.ShaderMaterial({
    side: three.BackSide,
    depthWrite: false,
    uniforms: { sun: { value: towardSun }, haze: { value: haze } },
    vertexShader: `
      varying vec3 direction;
      void main() {
        direction = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
      }`,
    fragmentShader: `
      uniform vec3 sun, haze;
      varying vec3 direction;
      float corner(vec2 p) { return fract(sin(dot(p, vec2(12.7, 31.1))) * 4375.5); }
      float noise(vec2 p) {
        vec2 i = floor(p), f = smoothstep(0.0, 1.0, fract(p)), o = vec2(0.0, 1.0);
        return mix(mix(corner(i), corner(i + o.yx), f.x),
                   mix(corner(i + o), corner(i + o.yy), f.x), f.y);
      }
      void main() {
        vec3 d = normalize(direction);
        float up = max(d.z, 0.0), sunward = max(dot(d, sun), 0.0);
        vec3 colour = mix(haze, vec3(0.2, 0.42, 0.74), smoothstep(-0.04, 0.26, up));
        colour = mix(colour, vec3(0.07, 0.2, 0.52), smoothstep(0.15, 0.8, up));
        vec2 p = d.xy / (up + 0.16) * vec2(0.9, 1.9);
        float cloud = 0.55 * noise(p) + 0.27 * noise(2.3 * p) + 0.12 * noise(5.1 * p) +
                      0.06 * noise(11.7 * p);
        colour = mix(colour, vec3(0.98, 0.9, 0.82), 0.8 * smoothstep(0.52, 0.82, cloud) * smoothstep(0.02, 0.2, up));
        colour += vec3(1.0, 0.72, 0.4) * (0.3 * pow(sunward, 10.0) + 8.0 * pow(sunward, 1800.0));
        colour = mix(colour, vec3(0.34, 0.27, 0.2), smoothstep(0.0, 0.12, -d.z));
        gl_FragColor = vec4(colour, 1.0);
        #include <tonemapping_fragment>
        #include <colorspace_fragment>
      }`,
  });
  const dome = new three.Mesh(new three.SphereGeometry(1, 24, 12), material);
  return Object.assign(dome, { frustumCulled: false, renderOrder: 1 });
}

/** A ring of flat-topped hills. */
function hills(seed: number, radius: number, height: number): three.Mesh {
  const [around, profile] = [140, [0, 0.2, 0.42, 0.93, 1, 0.9]];
  const shape = new three.PlaneGeometry(1, 1, around, profile.length - 1);
  const points = shape.getAttribute("position");
  for (let i = 0; i < points.count; ++i) {
    const [step, row] = [(i % (around + 1)) % around, Math.floor(i / (around + 1))];
    const angle = (2 * Math.PI * step) / around;
    const swell =
      Math.sin(5 * angle + seed) +
      0.7 * Math.sin(11 * angle + 2 * seed) +
      0.5 * Math.sin(19 * angle);
    const top = height * (0.2 + 0.8 * three.MathUtils.smoothstep(swell, -0.6, 0.9));
    const rough = scatter(seed, step + around * row) - 0.5;
    const out = radius * (1 + 0.055 * row + 0.05 * rough);
    const z = top * (profile[row] ?? 0) * (1 + 0.16 * rough) - 1;
    points.setXYZ(i, out * Math.sin(angle), 35 + out * Math.cos(angle), z);
  }
  shape.computeVertexNormals();
  const rock = { color: "#a9744f", flatShading: true, side: three.DoubleSide };
  return new three.Mesh(shape, new three.MeshLambertMaterial(rock));
}

export class Outdoors {
  private readonly sun = new three.DirectionalLight("#ffe2ba", 3.1);
  private readonly hills = new three.Group().add(hills(3, 230, 30), hills(8, 480, 95));

  constructor(scene: three.Scene, renderer: three.WebGLRenderer) {
    const sky = new three.Scene().add(skyDome());
    const filter = new three.PMREMGenerator(renderer);
    scene.environment = filter.fromScene(sky, 0, 0.1, 10, { size: 32 }).texture;
    filter.dispose();
    scene.environmentIntensity = 0.6;
    scene.fog = new three.Fog("#c9c6c8", 30, 900);
    const { sun } = this;
    sun.position.copy(towardSun);
    sun.castShadow = true;
    sun.shadow.mapSize.set(4096, 4096);
    Object.assign(sun.shadow, { bias: -0.00005, normalBias: 0.04, radius: 1.2 });
    const bounce = new three.HemisphereLight("#f4ead9", "#c9a377", 0.5);
    scene.add(...sky.children, bounce, sun, this.hills);
  }

  /** One shadow map covers `bounds`, so shadows never swim or pop as the player moves. */
  surround(bounds: three.Box3, withHills: boolean): void {
    this.hills.visible = withHills;
    const view = this.sun.shadow.camera;
    view.position.copy(towardSun);
    view.lookAt(0, 0, 0);
    view.updateMatrixWorld();
    const { min, max } = bounds.clone().applyMatrix4(view.matrixWorldInverse);
    Object.assign(view, { left: min.x, right: max.x, bottom: min.y, top: max.y });
    Object.assign(view, { near: -max.z, far: -min.z }).updateProjectionMatrix();
  }
}
