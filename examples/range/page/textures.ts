// Every texture is painted here when the page starts.
import * as three from "three";
import { context2d, make } from "./dom";
import { scatter } from "./parts";

type Pen = CanvasRenderingContext2D;

function texture(width: number, height: number, draw: (pen: Pen) => void): three.Texture {
  const canvas = make("canvas", { width, height });
  draw(context2d(canvas, true));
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

/** Noise of a given number of cells across, smoothed, that wraps round the edges. */
function weather(pen: Pen, cells: number, strength: number): void {
  const noise = context2d(make("canvas", { width: cells, height: cells }), true);
  const image = noise.createImageData(cells, cells);
  for (let i = 0; i < cells * cells; ++i) {
    image.data.fill(255 * scatter(cells, i), 4 * i, 4 * i + 3);
    image.data[4 * i + 3] = 255 * strength;
  }
  noise.putImageData(image, 0, 0);
  const pattern = pen.createPattern(noise.canvas, "repeat");
  if (!pattern) return;
  pattern.setTransform(new DOMMatrix().scale(pen.canvas.width / cells));
  Object.assign(pen, { fillStyle: pattern, globalCompositeOperation: "overlay" });
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
}

/** For geometry whose texture coordinates are metres. */
function tile(metres: number, grain: number, draw: (pen: Pen) => void): three.Texture {
  const made = texture(512, 512, (pen) => {
    draw(pen);
    for (const cells of [5, 23, 256]) weather(pen, cells, 0.7 * grain);
  });
  made.wrapS = made.wrapT = three.RepeatWrapping;
  made.repeat.setScalar(1 / metres);
  return made;
}

export const sand = () => tile(9, 0.1, (pen) => fill(pen, "#c2a173"));

export const paving = () =>
  tile(4, 0.09, (pen) => {
    fill(pen, "#93958f");
    fill(pen, "#00000009", 0, 0, 256, 256);
    fill(pen, "#ffffff09", 256, 256);
    for (const at of [0, 256]) {
      fill(pen, "#666864", at, 0, 2);
      fill(pen, "#666864", 0, at, 512, 2);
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
