// One page is played through in order, so that its recording holds all of the play.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setMaxListeners } from "node:events";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { testControls } from "./controls";
import { testMovement } from "./movement";
import { Player, launch, setting, siteAddress } from "./player";
import { testTuning } from "./tuning";
import { testWeapons } from "./weapons";

setMaxListeners(100); // Node 20 adds one for each test, and warns at 11

const browser = await launch();
const player = await Player.open(browser, 480, 270);
after(() => browser.close());

await player.takeMouse();
testWeapons(player);
testMovement(player);
testControls(player);
testTuning(player);

test("the native tool replays the recording to the same hash", async () => {
  await player.fire(0.5);
  await player.hold("KeyX", 0.25);
  const { hash, tick } = await player.wait(0);
  const path = await player.download("#save-recording");
  const report = execFileSync(setting("AIMSTEP_TOOL"), ["replay", path], { encoding: "utf8" });
  assert.match(report, new RegExp(`replayed ${tick} ticks`));
  assert.match(report, new RegExp(`final hash ${hash}`));
  assert.ok((await player.text("#message-text")).includes(hash));
});

test("a recording keeps the last five minutes", async () => {
  const { hash, recordingStart } = await player.wait(300, 4);
  assert.ok(recordingStart > 0);
  const path = await player.download("#save-recording");
  const report = execFileSync(setting("AIMSTEP_TOOL"), ["replay", path], { encoding: "utf8" });
  assert.match(report, new RegExp(`replayed 18000 ticks.*\nfinal hash ${hash}`));
});

test("the scene is drawn: sky above, and flame where it is fired", async () => {
  await player.goTo("Firing line");
  await player.tap("Digit0");
  await player.raiseWeapon();
  const pixels = () =>
    player.page.evaluate(() => {
      window.range.draw();
      const gl = document.querySelector("canvas")?.getContext("webgl2");
      return [0.98, 0.5].map((height) => {
        const pixel = new Uint8Array(4);
        const [x, y] = [(gl?.canvas.width ?? 0) / 2, (gl?.canvas.height ?? 0) * height];
        gl?.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return (pixel[0] ?? 0) - (pixel[2] ?? 0);
      });
    });
  await player.turn(0, 0.3, 0.5);
  const [skyWarmth = 0, calm = 0] = await pixels();
  await player.fire(0.6);
  const [, burning = 0] = await pixels();
  assert.ok(skyWarmth < -20, `red less blue in the sky: ${skyWarmth}`);
  assert.ok(calm < 20 && burning > 50, `red less blue at the centre: ${calm}, then ${burning}`);
});

test("the page's own loop turns the display's times into ticks", async () => {
  const { tick } = await player.wait(0);
  await player.page.evaluate(() => {
    for (const milliseconds of [5000, 5100]) window.nextFrame(milliseconds);
  });
  assert.match(await player.text("#clock"), new RegExp(`^tick ${tick + 6} `));
});

test("the page logs no error and asks for nothing but its own files", () => {
  assert.deepEqual(player.errors, []);
  const fetched = player.requests.filter((address) => !/^(data|blob):/.test(address));
  const own = ["index.html", "range.css", "range.js"];
  assert.deepEqual(
    fetched.sort(),
    own.map((name) => new URL(name, siteAddress()).href),
  );
});

test("the site carries the licences of what it bundles", async () => {
  const text = await readFile(`${setting("AIMSTEP_SITE")}/licences.txt`, "utf8");
  assert.match(text, /three\.js authors/);
  assert.match(text, /SIL Open Font License/i);
});

test("a browser with no WebGL gets a message", async () => {
  const bare = await launch("--disable-3d-apis");
  try {
    const page = await bare.newPage();
    await page.goto(siteAddress());
    assert.ok(await page.isVisible("#failure"));
    assert.match(await page.innerText("#failure"), /needs WebGL 2/);
  } finally {
    await bare.close();
  }
});
