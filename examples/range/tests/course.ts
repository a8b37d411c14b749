// The course, with every tick held clear of the walls.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Frame } from "../page/protocol";
import { feet, near } from "./player";
import type { Player } from "./player";
import { assertClear, blocksOf } from "./walls";

export function testCourse(player: Player): void {
  const { keyboard } = player.page;
  let frames: Frame[] = [];
  /** Holds keys for a time, and returns the last frame. */
  const play = async (seconds: number, ...keys: string[]) => {
    for (const key of keys) await keyboard.down(key);
    const played = await player.watch(seconds);
    for (const key of keys) await keyboard.up(key);
    assertClear(played, await blocksOf(player));
    frames.push(...played);
    return player.wait(0);
  };
  const start = async (station: string) => {
    frames = [];
    await player.goTo(station);
  };

  test("the door bars the way, opens when it is used, and closes behind", async () => {
    await start("Door");
    near(feet(await play(1.5, "KeyW"))[1], -15.85 + 0.42, 0.01);
    assert.equal(await player.text("#prompt-text"), "Open the door");
    await play(1, "KeyE");
    assert.ok(feet(await play(1, "KeyW"))[1] < -17.5);
    await play(5);
    near(feet(await play(2, "KeyS"))[1], -16.15 - 0.42, 0.01);
  });

  test("the door does not close on one who stands in it", async () => {
    await start("Door");
    await play(1, "KeyW");
    await play(1, "KeyE");
    await play(0.25, "KeyW");
    const stood = await play(6);
    near(feet(stood)[1], -16, 0.4);
    near(feet(stood)[0], 0, 0.01);
    assert.ok((stood.movers[0]?.[1][0][0] ?? 0) > 2);
  });

  test("two ledges are climbed, and the slope is slid down with no key held", async () => {
    await start("Ledge and slope");
    for (const height of [1.7, 3.4]) {
      await play(1, "KeyW");
      assert.equal((await play(0.5, "Space")).body.move, "mantle");
      near(feet(await play(1))[2], height, 0.01);
    }
    await play(0.9, "KeyW");
    const end = await play(3);
    assert.ok(frames.some(({ body }) => body.move === "slide"));
    near(feet(end)[2], 0, 0.01);
    assert.ok(feet(end)[0] > 10.85);
  });

  test("a sprint and a crouch make a slide, and thin cover is vaulted", async () => {
    await start("Firing line");
    await play(1, "KeyW", "Shift");
    const sliding = await play(0.2, "KeyW", "Shift", "KeyC");
    assert.equal(sliding.body.move, "slide");
    assert.ok(sliding.body.stamina < 0.95);
    await start("Cover");
    await play(0.5, "KeyW");
    assert.equal((await play(0.3, "Space")).body.move, "vault");
    assert.ok(feet(await play(1))[1] > 3.65 + 0.4);
  });

  test("the low crawl lets a body through, and holds it down", async () => {
    await start("Low crawl");
    await play(1.2, "KeyZ");
    near(feet(await play(3, "KeyW"))[1], -7, 0.6);
    assert.equal((await play(0.5, "KeyZ")).score.refusal?.reason, "no_headroom");
    assert.ok(feet(await play(2.5, "KeyW"))[1] > -5);
  });

  test("the outside view shows the figure in the tunnel", async () => {
    await start("Tunnel");
    await play(1.2, "KeyZ");
    const { joints } = (await play(3.7, "KeyW")).figures[0];
    await player.tap("KeyO");
    // The right shoulder's pad is amber, and concrete is grey.
    const [[red, , blue] = [0, 0, 0]] = await player.colours([joints[12]?.[0] ?? [0, 0, 0]]);
    await player.photograph("tunnel");
    await player.tap("KeyO");
    assert.ok(red > 2 * blue + 20, `red ${red}, blue ${blue}`);
  });

  for (const station of ["Doorway", "Pole", "Cover", "Steps", "Lift", "Turning deck"]) {
    test(`${station}: running, diving and turning keep the camera and the body out of walls`, async () => {
      await start(station);
      await play(1.1, "KeyW");
      await play(1.5, "KeyW", "KeyD", "KeyV");
      for (const key of ["KeyW", "KeyA", "KeyS"]) {
        await player.turn(0.9, 0.1, 0);
        await play(0.7, key);
      }
      await play(1.3, "KeyZ");
    });
  }
}
