// Plays the built site in headless Chromium, with real key and mouse events and scripted time.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { env } from "node:process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import type { Browser, Page } from "playwright-core";
import type { Frame, Vec3 } from "../page/protocol";

declare global {
  interface Window {
    /** What the page last asked to have called. Nothing calls it but a test, so time stands still. */
    nextFrame: FrameRequestCallback;
  }
}

export function setting(name: string): string {
  const value = env[name];
  if (!value) throw new Error(`${name} is not set; run this through ctest`);
  return value;
}

export const siteAddress = () => pathToFileURL(`${setting("AIMSTEP_SITE")}/index.html`).href;

export function launch(...extra: string[]): Promise<Browser> {
  const args = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-accelerated-2d-canvas",
    "--disable-gpu-compositing",
    ...extra,
  ];
  return chromium.launch({ executablePath: setting("AIMSTEP_CHROMIUM"), args });
}

export function near(actual: number | undefined, expected: number, tolerance: number): void {
  const close = actual !== undefined && Math.abs(actual - expected) <= tolerance;
  assert.ok(close, `${String(actual)} is not within ${tolerance} of ${expected}`);
}

export const feet = (frame: Frame) => frame.figures[0].feet;
export const apart = (a: Vec3, b: Vec3) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

export function replay(path: string): string {
  return execFileSync(setting("AIMSTEP_TOOL"), ["replay", path], { encoding: "utf8" });
}

const radiansPerPixel = 0.0016;

export class Player {
  readonly requests: string[] = [];
  readonly errors: string[] = [];
  private pointer = { x: 0, y: 0 };

  private constructor(readonly page: Page) {
    page.on("request", (request) => this.requests.push(request.url()));
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (line) => {
      if (line.type() === "error") this.errors.push(line.text());
    });
  }

  /** `prepare` runs in the page before any of its own code. */
  static async open(browser: Browser, prepare?: () => void): Promise<Player> {
    const player = new Player(await browser.newPage({ viewport: { width: 960, height: 540 } }));
    if (prepare) await player.page.addInitScript(prepare);
    player.page.setDefaultTimeout(120_000);
    await player.page.addInitScript(() => {
      window.requestAnimationFrame = (callback) => {
        window.nextFrame = callback;
        return 0;
      };
    });
    await player.load();
    return player;
  }

  async load(): Promise<void> {
    await this.page.goto(siteAddress());
    await this.page.waitForFunction(() => "range" in window, null, { polling: 100 });
  }

  /** The frame after each tick. */
  watch(seconds: number): Promise<Frame[]> {
    const everyFrame = (ticks: number) =>
      JSON.stringify(
        Array.from({ length: ticks }, () => {
          window.range.advance(1 / 60);
          return { ...window.range.game.frame(), effects: [] };
        }),
      );
    return this.page
      .evaluate(everyFrame, Math.round(seconds * 60))
      .then((text) => JSON.parse(text) as Frame[]);
  }

  /** Runs frames without drawing the scene, which is slow in software. */
  wait(seconds: number, frameRate = 60): Promise<Frame> {
    return this.page.evaluate(
      ({ frames, length }) => {
        for (let i = 0; i < frames; ++i) window.range.advance(length);
        return window.range.drawInterface();
      },
      { frames: Math.round(seconds * frameRate), length: 1 / frameRate },
    );
  }

  async tap(key: string, seconds = 1 / 60): Promise<Frame> {
    await this.page.keyboard.press(key);
    return this.wait(seconds);
  }

  async hold(key: string, seconds: number): Promise<Frame> {
    await this.page.keyboard.down(key);
    const frame = await this.wait(seconds);
    await this.page.keyboard.up(key);
    return frame;
  }

  async fire(seconds: number): Promise<Frame> {
    await this.page.mouse.down();
    const frame = await this.wait(seconds);
    await this.page.mouse.up();
    return frame;
  }

  async raiseWeapon(): Promise<Frame> {
    await this.page.mouse.down({ button: "right" });
    return this.wait(0.7);
  }

  lowerWeapon(): Promise<void> {
    return this.page.mouse.up({ button: "right" });
  }

  async takeMouse(): Promise<void> {
    const { width = 0, height = 0 } = this.page.viewportSize() ?? {};
    this.pointer = { x: Math.round(width * 0.4), y: Math.round(height / 2) };
    await this.page.mouse.click(this.pointer.x, this.pointer.y);
    await this.page.waitForFunction(() => document.pointerLockElement, null, { polling: 20 });
    await this.wait(1 / 60);
  }

  /** In radians. */
  async turn(right: number, up: number, seconds = 1 / 60): Promise<Frame> {
    this.pointer.x += Math.round(right / radiansPerPixel);
    this.pointer.y -= Math.round(up / radiansPerPixel);
    await this.page.mouse.move(this.pointer.x, this.pointer.y);
    return this.wait(seconds);
  }

  /** The camera swings as it turns, so this closes in over a few tries. */
  async lookAt(point: Vec3): Promise<Frame> {
    let frame = await this.wait(0);
    for (let i = 0; i < 3; ++i) frame = await this.turnToward(point, frame, 0.5);
    return frame;
  }

  turnToward([x, y, z]: Vec3, { camera }: Frame, seconds: number): Promise<Frame> {
    const { place, yaw, pitch } = camera;
    const [right, ahead, up] = [x - place[0][0], y - place[0][1], z - place[0][2]];
    const turn = Math.atan2(right, ahead) - yaw;
    const rise = Math.atan2(up, Math.hypot(right, ahead)) - pitch;
    return this.turn(Math.atan2(Math.sin(turn), Math.cos(turn)), rise, seconds);
  }

  /** Presses a button of the page wherever it is, with the mouse left where it was. */
  click(selector: string): Promise<void> {
    return this.page.dispatchEvent(selector, "click");
  }

  /** Returns the saved file's path. */
  async download(button: string): Promise<string> {
    const [saved] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return saved.path();
  }

  async goTo(station: string): Promise<Frame> {
    await this.click(`#stations button:text-is("${station}")`);
    return this.wait(0.5);
  }

  async place(at: Vec3, yawDegrees = 0): Promise<Frame> {
    await this.page.evaluate((to) => window.range.game.place(to.at, to.yawDegrees), {
      at,
      yawDegrees,
    });
    return this.wait(0.5);
  }

  /** Sets inputs of the menu by their ids, whether or not it is open. */
  set(values: Record<string, number | string | boolean>): Promise<void> {
    return this.page.evaluate((given) => {
      for (const [id, value] of Object.entries(given)) {
        const input = document.getElementById(id);
        if (!input) throw new Error(`no #${id}`);
        Object.assign(input, typeof value === "boolean" ? { checked: value } : { value });
        for (const kind of ["input", "change"]) input.dispatchEvent(new Event(kind));
      }
    }, values);
  }

  /** Drops files by their names, and returns the page's message. */
  async drop(files: Record<string, string | Buffer>): Promise<string> {
    await this.click("#dismiss");
    await this.page.evaluate(
      (given) => {
        const dataTransfer = new DataTransfer();
        for (const [name, base64] of given) {
          const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
          dataTransfer.items.add(new File([bytes], name));
        }
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      Object.entries(files).map(
        ([name, bytes]) => [name, Buffer.from(bytes).toString("base64")] as const,
      ),
    );
    return this.message();
  }

  async message(): Promise<string> {
    await this.page.waitForFunction(
      () => document.querySelector("#message:not([hidden], .busy)"),
      null,
      {
        polling: 20,
      },
    );
    return this.text("#message-text");
  }

  /** Closes the menu if it is open, and takes the mouse again. */
  async resume(): Promise<void> {
    if (await this.page.isVisible("#menu")) await this.click("#close-menu");
    await this.click("#dismiss");
    await this.page.evaluate(() => (document.activeElement as HTMLElement).blur());
    await this.takeMouse();
  }

  /** Saves the recording, and holds the native tool to the hash on the screen. */
  async replayNatively(): Promise<void> {
    const { hash, tick, recordingStart } = await this.wait(0);
    const report = replay(await this.download("#save-recording"));
    assert.match(
      report,
      new RegExp(`replayed ${tick - recordingStart} ticks.*\nfinal hash ${hash}`),
    );
    assert.ok((await this.message()).includes(hash));
  }

  /** Draws the scene, and returns red, green and blue at each of these points in the world. */
  colours(points: Vec3[]): Promise<Vec3[]> {
    return this.page.evaluate((given) => {
      window.range.draw();
      const gl = document.querySelector("canvas")?.getContext("webgl2");
      if (!gl) throw new Error("the scene has no context");
      const { width, height } = gl.canvas;
      return given.map((point): Vec3 => {
        const [x = NaN, y = NaN] = window.range.stage.project(point) ?? [];
        const pixel = new Uint8Array(4);
        const at = [width / 2 + (x * height) / 1080, height / 2 + (y * height) / 1080] as const;
        gl.readPixels(...at, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return [pixel[0] ?? 0, pixel[1] ?? 0, pixel[2] ?? 0];
      });
    }, points);
  }

  /** For people to look at. With time stopped a screenshot lacks the scene, so an image stands in. */
  async photograph(name: string): Promise<void> {
    await this.click("#dismiss");
    await this.page.evaluate(() => {
      window.range.draw();
      const scene = document.querySelector("canvas");
      const still = Object.assign(new Image(), { id: "still", src: scene?.toDataURL() });
      still.style.position = "absolute";
      scene?.after(still);
      return still.decode();
    });
    const session = await this.page.context().newCDPSession(this.page);
    const { data } = await session.send("Page.captureScreenshot");
    await this.page.evaluate(() => document.getElementById("still")?.remove());
    await mkdir(setting("AIMSTEP_PICTURES"), { recursive: true });
    await writeFile(`${setting("AIMSTEP_PICTURES")}/${name}.png`, data, "base64");
  }

  /** Of these parts of the page, those that show and lie over a joint of the player's figure. */
  covering(selectors: string): Promise<string[]> {
    return this.page.evaluate((given) => {
      const { joints } = window.range.drawInterface().figures[0];
      const scene = document.getElementById("scene")?.getBoundingClientRect() ?? new DOMRect();
      const covers = ({ left, right, top, bottom }: DOMRect) =>
        joints.some(([point]) => {
          const [x = NaN, y = NaN] = window.range.stage.project(point) ?? [];
          const across = scene.width / 2 + (x * scene.height) / 1080;
          const down = scene.height / 2 - (y * scene.height) / 1080;
          return across > left && across < right && down > top && down < bottom;
        });
      const parts = [...document.querySelectorAll(given)];
      return parts.filter((part) => covers(part.getBoundingClientRect())).map(({ id }) => id);
    }, selectors);
  }

  async text(selector: string): Promise<string> {
    return (await this.page.textContent(selector)) ?? "";
  }
}
