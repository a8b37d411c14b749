import "./style.css";
import { App } from "./app";
import { byId, element, setText } from "./dom";
import { Game } from "./game";
import { Stage } from "./stage";

declare global {
  interface Window {
    /** For the console and for tests. */
    range: App;
  }
}

function fail(error: unknown): void {
  setText("failure-text", error instanceof Error ? error.message : String(error));
  byId("failure").hidden = false;
  document.exitPointerLock();
}

function play(app: App): void {
  let previous: number | undefined;
  const onFrame = (now: number) => {
    app.advance((now - (previous ?? now)) / 1000);
    app.draw();
    previous = now;
    requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);
}

async function start(): Promise<void> {
  const canvas = element("scene", HTMLCanvasElement);
  const context = canvas.getContext("webgl2", {
    alpha: false,
    powerPreference: "high-performance",
  });
  if (!context) {
    throw new Error(
      "The range needs WebGL 2, which this browser lacks or has switched off. " +
        "Turn on hardware acceleration in its settings, or try another browser.",
    );
  }
  if (!("WebAssembly" in window)) throw new Error("The range needs a browser with WebAssembly.");

  canvas.addEventListener("webglcontextlost", () => {
    fail("The browser took the graphics card away from the range. Reload the page.");
  });

  // The signs in the scene are lettered in the page's font.
  const [game] = await Promise.all([Game.load(), document.fonts.load("600 1em Barlow")]);
  window.range = new App(game, new Stage(canvas, context, game));
  play(window.range);
}

addEventListener("error", (event) => fail(`The range has stopped: ${event.message}`));
start().catch(fail);
