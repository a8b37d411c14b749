// One page is played through in order.
import assert from "node:assert/strict";
import { setMaxListeners } from "node:events";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { testControls } from "./controls";
import { testCourse } from "./course";
import { testFight } from "./fight";
import { testLevels } from "./levels";
import { testMovement } from "./movement";
import { testNetwork } from "./network";
import { Player, launch, setting, siteAddress } from "./player";
import { testTuning } from "./tuning";
import { testWeapons } from "./weapons";

setMaxListeners(200); // Node 20 adds one for each test, and warns at 11

const browser = await launch();
const player = await Player.open(browser);
after(() => browser.close());

test("a first visitor sees the figure and a short hint", async () => {
  await player.wait(0.5);
  await player.photograph("first-visit");
  assert.ok((await player.page.innerText("#invitation")).split(/\s+/).length < 30);
  assert.ok(!(await player.page.isVisible("#controls")));
  assert.deepEqual(await player.covering(".card"), []);
  await player.tap("KeyH");
  assert.ok(await player.page.isVisible("#controls"));
  assert.deepEqual(await player.covering(".card, #controls"), []);
  await player.resume();
  await player.set({ bots: 0, turret: false }); // until they are wanted: ticks are quicker so
});

testWeapons(player);
testMovement(player);
testCourse(player);
testControls(player);

test("a recording keeps the last five minutes", async () => {
  const { tick } = await player.wait(0);
  assert.ok((await player.wait(Math.max(310 - tick / 60, 0), 4)).recordingStart > 0);
  await player.replayNatively();
});

test("the scene is drawn: sky above, and flame where it is fired", async () => {
  await player.tap("Digit0");
  await player.goTo("Firing line");
  await player.raiseWeapon();
  const { aim } = await player.turn(0, 0.3, 0.5);
  const warmth = async () =>
    (await player.colours([[0, 20, 16], aim.looked])).map(([red, , blue]) => red - blue);
  const [sky = 0, calm = 0] = await warmth();
  await player.fire(1.3);
  const [, burning = 0] = await warmth();
  await player.lowerWeapon();
  await player.tap("Digit1");
  assert.ok(sky < -20, `red less blue in the sky: ${sky}`);
  assert.ok(calm < 20 && burning > 50, `red less blue at the centre: ${calm}, then ${burning}`);
});

testFight(player);
testNetwork(player);
testLevels(player);
testTuning(player);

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
    [...new Set(fetched)].sort(),
    own.map((name) => new URL(name, siteAddress()).href),
  );
});

test("the site carries the licences of what it bundles", async () => {
  const text = await readFile(`${setting("AIMSTEP_SITE")}/licences.txt`, "utf8");
  assert.match(text, /three\.js authors/);
  assert.match(text, /SIL Open Font License/i);
});

test("a forbidden gamepad, an AZERTY keyboard and a mouse without acceleration", async () => {
  const visitor = await Player.open(browser, () => {
    navigator.getGamepads = () => {
      throw new DOMException("disallowed by permissions policy", "SecurityError");
    };
    const azerty = new Map(Object.entries({ KeyW: "z", KeyA: "q" }));
    const keyboard = { getLayoutMap: () => Promise.resolve(azerty) };
    Object.defineProperty(navigator, "keyboard", { value: keyboard });
    HTMLCanvasElement.prototype.requestPointerLock = (options) => {
      document.title = JSON.stringify(options);
      return Promise.resolve();
    };
  });
  await visitor.wait(0.1);
  assert.match(await visitor.text("#invitation"), /Z Q S D/);
  assert.ok((await visitor.hold("KeyW", 1)).body.speed > 3);
  await visitor.page.dispatchEvent("body", "keydown", { code: "KeyZ", key: "w" }); // learnt by use
  await visitor.wait(0);
  assert.match(await visitor.text("#controls"), /ProneW/);
  await visitor.click("#scene");
  assert.equal(await visitor.page.title(), '{"unadjustedMovement":true}');
  assert.deepEqual(visitor.errors, []);
  await visitor.page.close();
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
