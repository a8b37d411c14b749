// Plays the built site in headless Chromium, with real key and mouse events and scripted time.
import assert from "node:assert/strict";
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

  static async open(browser: Browser, width: number, height: number): Promise<Player> {
    const player = new Player(await browser.newPage({ viewport: { width, height } }));
    player.page.setDefaultTimeout(120_000);
    await player.page.addInitScript(() => {
      window.requestAnimationFrame = (callback) => {
        window.nextFrame = callback;
        return 0;
      };
    });
    await player.page.goto(siteAddress());
    await player.page.waitForFunction(() => "range" in window, null, { polling: 100 });
    return player;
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
  async lookAt([x, y, z]: Vec3): Promise<Frame> {
    let frame = await this.wait(0);
    for (let i = 0; i < 3; ++i) {
      const { place, yaw, pitch } = frame.camera;
      const [right, ahead, up] = [x - place[0][0], y - place[0][1], z - place[0][2]];
      const wantedPitch = Math.atan2(up, Math.hypot(right, ahead));
      frame = await this.turn(Math.atan2(right, ahead) - yaw, wantedPitch - pitch, 0.5);
    }
    return frame;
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

  async text(selector: string): Promise<string> {
    return (await this.page.textContent(selector)) ?? "";
  }
}
