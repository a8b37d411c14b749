import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "./player";
import type { Player } from "./player";

export function testControls(player: Player): void {
  const { page } = player;

  test("losing focus releases the keys and the trigger", async () => {
    await player.goTo("Firing line");
    await page.keyboard.down("KeyW");
    await page.mouse.down();
    const held = await player.wait(0.5);
    assert.ok(held.body.speed > 1);
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    const released = await player.wait(1);
    near(released.body.speed, 0, 0.01);
    assert.equal(released.score.shots, held.score.shots);
    await page.keyboard.up("KeyW");
    await page.mouse.up();
  });

  const plug = (axes?: number[], pressed: number[] = []) =>
    page.evaluate(
      (pad) => {
        const buttons = Array.from({ length: 17 }, (_, i) => ({
          pressed: pad.pressed.includes(i),
        }));
        const mock = pad.axes ? { mapping: "standard", axes: pad.axes, buttons } : null;
        navigator.getGamepads = () => [mock as Gamepad | null];
      },
      { axes, pressed },
    );

  test("a gamepad moves, turns and fires, until it is unplugged", async () => {
    await player.set({ assist: false });
    const start = await player.goTo("Firing line");
    await plug([0.05, -0.05, 0.05, 0.05]);
    const drifting = await player.wait(0.5);
    assert.deepEqual([drifting.body.speed, drifting.camera.yaw], [0, start.camera.yaw]);

    await plug([0, -1, 1, 0], [6, 7]);
    const playing = await player.wait(0.5);
    near(playing.camera.yaw, 1.6, 0.01);
    assert.ok(playing.aim.ready && playing.body.speed > 1.5);
    assert.ok(playing.score.shots > start.score.shots);
    assert.match(await player.text("#controls"), /FireRT/);

    await plug();
    const unplugged = await player.wait(1);
    assert.deepEqual([unplugged.aim.ready, unplugged.score.shots], [false, playing.score.shots]);
  });

  test("aim assist slows a stick over a target, unless it is switched off", async () => {
    const sweep = async (assist: boolean) => {
      await player.set({ assist });
      await player.goTo("Firing line");
      await plug([0, 0, 0, 0], [6]);
      await player.wait(0.7);
      const start = await player.lookAt([0.2, 10, 1.6]);
      await plug([0, 0, 0.3, 0], [6]);
      await player.wait(1 / 60);
      await plug([0, 0, 0.3, 0], [6, 12]);
      const end = await player.wait(0.4);
      await plug();
      return { turned: end.camera.yaw - start.camera.yaw, weight: end.reticle.assist };
    };
    const [plain, assisted] = [await sweep(false), await sweep(true)];
    assert.equal(plain.weight, 0);
    assert.ok(assisted.weight > 0.5 && assisted.turned < 0.8 * plain.turned);
    assert.equal((await player.turn(0.002, 0, 0.1)).reticle.assist, 0); // a mouse gets none
  });

  test("pause, step and rewind", async () => {
    await player.goTo("Pattern wall");
    await player.wait(10);
    const start = await player.wait(0);
    const fired = await player.fire(0.5);
    assert.ok(fired.markCount > start.markCount);

    assert.equal((await player.tap("KeyP", 1)).hash, fired.hash);
    assert.equal((await player.tap("Period")).tick, fired.tick + 1);
    assert.equal((await player.tap("Comma")).hash, fired.hash);

    const rewound = await player.hold("KeyX", 0.5);
    assert.deepEqual([rewound.hash, rewound.markCount], [start.hash, start.markCount]);
    await page.keyboard.press("KeyP");
    assert.equal((await player.fire(0.5)).hash, fired.hash); // the same input gives the same play

    const oldest = await player.hold("KeyX", 11);
    assert.equal(oldest.tick, fired.tick + 1 - 600); // the step went one tick further
    await page.fill("#timeline", String(fired.tick));
    assert.equal((await player.wait(0)).hash, fired.hash);
    await page.keyboard.press("KeyP");
  });

  test("a weapon key keeps the later ticks of a rewind, and acts when play goes on", async () => {
    const { tick } = await player.wait(1);
    await page.keyboard.press("KeyP");
    await player.hold("KeyX", 0.5);
    const chosen = await player.tap("Digit4");
    assert.deepEqual([chosen.tick, chosen.newest, chosen.weapon.slot], [tick - 30, tick, 0]);
    assert.equal((await player.tap("KeyP", 0.1)).weapon.slot, 3);
    await player.tap("Digit1");
  });
}
