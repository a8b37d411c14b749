// Every texture is painted here when the page starts.
import * as three from "three";
import { context2d, make } from "./dom";
import { scatter } from "./parts";

type Pen = CanvasRenderingContext2D;

function texture(width: number, height: number, draw: (pen: Pen) => void): three.Texture {
  const canvas = make("canvas", { width, height });
  draw(context2d(canvas));
  const made = new three.CanvasTexture(canvas);
  made.colorSpace = three.SRGBColorSpace;
  made.anisotropy = 8;
  return made;
}

function fill(pen: Pen, colour: string, x = 0, y = 0, width = 4096, height = 4096): void {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}

function write(pen: Pen, colour: string, text: string, size: number, x: number, y: number): void {
  Object.assign(pen, { fillStyle: colour, textAlign: "center", textBaseline: "middle" });
  pen.font = `600 ${size}px Barlow`;
  pen.fillText(text, x, y);
}

/** Grain, and stains that wrap round the edges. */
function weather(pen: Pen, strength: number): void {
  const { width, height } = pen.canvas;
  const image = pen.getImageData(0, 0, width, height);
  const stain = (x: number, y: number, cells: number) => {
    const [u, v] = [(x / width) * cells, (y / height) * cells];
    const corner = (i: number, j: number) =>
      scatter(cells, (Math.floor(u + i) % cells) + 97 * (Math.floor(v + j) % cells));
    const row = (j: number) => three.MathUtils.lerp(corner(0, j), corner(1, j), u % 1);
    return three.MathUtils.lerp(row(0), row(1), v % 1);
  };
  for (let i = 0; i < width * height; ++i) {
    const [x, y] = [i % width, Math.floor(i / width)];
    const noise = scatter(1, i) + 0.8 * stain(x, y, 5) + 0.6 * stain(x, y, 23) - 1.2;
    for (let at = 4 * i; at < 4 * i + 3; ++at) {
      image.data[at] = (image.data[at] ?? 0) * (1 + strength * noise);
    }
  }
  pen.putImageData(image, 0, 0);
}

/** For geometry whose texture coordinates are metres. */
function tile(metres: number, grain: number, draw: (pen: Pen) => void): three.Texture {
  const made = texture(512, 512, (pen) => {
    draw(pen);
    weather(pen, grain);
  });
  made.wrapS = made.wrapT = three.RepeatWrapping;
  made.repeat.setScalar(1 / metres);
  return made;
}

export const sand = () => tile(9, 0.1, (pen) => fill(pen, "#b8976f"));

export const paving = () =>
  tile(4, 0.09, (pen) => {
    fill(pen, "#85878a");
    fill(pen, "#00000009", 0, 0, 256, 256);
    fill(pen, "#ffffff09", 256, 256);
    for (const at of [0, 256]) {
      fill(pen, "#55585c", at, 0, 2);
      fill(pen, "#55585c", 0, at, 512, 2);
    }
  });

export const concrete = () =>
  tile(3.6, 0.08, (pen) => {
    fill(pen, "#aaa69e");
    fill(pen, "#77746e", 0, 0, 3);
    fill(pen, "#8b8882", 0, 255, 512, 2);
    for (const x of [64, 256, 448]) {
      for (const y of [64, 192, 320, 448]) fill(pen, "#6d6a65", x - 3, y - 3, 6, 6);
    }
  });

export const treadPlate = () =>
  tile(1, 0.08, (pen) => {
    fill(pen, "#566573");
    for (let i = 0; i < 64; ++i) {
      const [x, y, level] = [(i % 8) * 64 + 32, (i >> 3) * 64 + 32, (i + (i >> 3)) % 2 === 0];
      const [width, height] = level ? [40, 9] : [9, 40];
      fill(pen, "#6a7a89", x - width / 2, y - height / 2, width, height);
    }
  });

/** White, to be tinted. */
export const corrugation = () =>
  tile(1.2, 0.06, (pen) => {
    fill(pen, "#e4e4e4");
    for (let x = 0; x < 512; x += 128) {
      fill(pen, "#a2a2a2", x, 0, 18);
      fill(pen, "#cfcfcf", x + 18, 0, 40);
      fill(pen, "#fafafa", x + 58, 0, 16);
    }
  });

export const hazard = () =>
  tile(0.4, 0.08, (pen) => {
    fill(pen, "#eda226");
    pen.fillStyle = "#22282e";
    pen.fill(new Path2D("M0 0H256L0 256ZM512 0V256L256 512H0Z"));
  });

/** Rings about a sphere's pole. */
export const bullseye = () =>
  texture(4, 256, (pen) => {
    fill(pen, "#f2efe8");
    for (const y of [0, 36, 78, 160, 202, 238]) fill(pen, "#e2452c", 0, y, 4, y % 238 ? 20 : 18);
  });

/** A grid of half metres, and rings about a point at eye height. */
export const patternBoard = (width: number, height: number) =>
  texture(width * 200, height * 200, (pen) => {
    fill(pen, "#e9e6de");
    for (let at = 0; at < width * 200; at += 100) {
      fill(pen, "#3c4d5e45", at - 1, 0, 2);
      fill(pen, "#3c4d5e45", 0, height * 200 - at - 1, 4096, 2);
    }
    const [x, y] = [width * 100, (height - 1.5) * 200];
    Object.assign(pen, { strokeStyle: "#e08a12", lineWidth: 5 });
    for (const radius of [20, 100, 200]) {
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.stroke();
    }
    fill(pen, "#2b3947", 0, 0, 4096, 100);
    write(pen, "#eef2f5", "HIT PATTERN  ·  0.5 m GRID", 64, x, 52);
  });

/** Lettering on nothing, or on a plate. `aspect` is its width over its height. */
export const lettering = (text: string, aspect: number, colour: string, plate = "#0000") =>
  texture(Math.round(128 * aspect), 128, (pen) => {
    fill(pen, plate);
    write(pen, colour, text, 96, 64 * aspect, 66);
  });

export const terminalScreen = () =>
  texture(256, 192, (pen) => {
    fill(pen, "#13202a");
    write(pen, "#fff", "RANGE CONTROL", 34, 128, 36);
    fill(pen, "#fff", 20, 62, 216, 3);
    [150, 200, 110, 170].forEach((width, row) => fill(pen, "#fff9", 20, 82 + 24 * row, width, 10));
  });

export const softSpot = () =>
  texture(64, 64, (pen) => {
    const gradient = pen.createRadialGradient(32, 32, 0, 32, 32, 32);
    gradient.addColorStop(0.45, "#fff");
    gradient.addColorStop(0.6, "#fff6");
    gradient.addColorStop(1, "#fff0");
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, 64, 64);
  });
