import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "./player";
import type { Player } from "./player";

export function testMovement(player: Player): void {
  const { keyboard } = player.page;

  test("walking, sprinting, crouching and jumping", async () => {
    await player.tap("Digit1");
    await player.goTo("Firing line");
    near((await player.hold("KeyW", 1)).body.speed, 3.2, 0.05);
    await keyboard.down("Shift");
    near((await player.hold("KeyW", 1)).body.speed, 5.5, 0.05);
    await keyboard.up("Shift");
    assert.equal((await player.tap("KeyC")).body.stance, "crouch");
    near((await player.hold("KeyS", 1)).body.speed, 1.8, 0.05);
    assert.equal((await player.tap("KeyC", 0.5)).body.stance, "stand");
    near((await player.tap("Space", 0.45)).body.feet[2], 4.5 ** 2 / (2 * 9.82), 0.06);
    assert.ok((await player.wait(0.6)).body.grounded);
  });

  test("the camera swaps shoulders", async () => {
    const right = (await player.goTo("Firing line")).camera.place[0][0];
    assert.ok(right > 0.2);
    near((await player.tap("KeyQ", 2)).camera.place[0][0], -right, 0.05);
    await player.tap("KeyQ");
  });

  for (const station of ["Ramp", "Steps"]) {
    test(`${station}: the way up to the deck`, async () => {
      await player.goTo(station);
      near((await player.hold("KeyW", station === "Ramp" ? 3.2 : 2.4)).body.feet[2], 1.5, 0.01);
    });
  }

  test("a crawl lies along the ramp", async () => {
    await player.goTo("Ramp");
    await player.tap("KeyZ", 0.7);
    const { feet, joints } = (await player.hold("KeyW", 3)).body;
    assert.ok(feet[2] > 0.3);
    for (const [[, y, z]] of joints)
      assert.ok(z > (y + 7) / 4 - 0.02, `a joint is in the ramp at ${y}`);
    await player.tap("KeyZ", 0.8);
  });

  test("cover stops the player, and a crouched shot", async () => {
    await player.goTo("Cover");
    near((await player.hold("KeyW", 1)).body.feet[1], 3.15 - 0.42, 0.01);
    await player.tap("KeyC");
    await player.raiseWeapon();
    assert.equal((await player.fire(0.1)).score.refusal?.reason, "muzzle_blocked");
    await player.lowerWeapon();
    await player.tap("KeyC", 1.2);
  });

  test("the tunnel lets only a crawl through, and has no room to stand", async () => {
    await player.goTo("Tunnel");
    assert.ok((await player.hold("KeyW", 2)).body.feet[1] < -4.6);
    await player.tap("KeyZ", 0.7);
    near((await player.hold("KeyW", 2)).body.feet[1], -2, 0.5);
    const refused = await player.tap("KeyZ", 0.7);
    assert.deepEqual(
      [refused.body.stance, refused.score.refusal?.reason],
      ["prone", "no_headroom"],
    );
    await player.hold("KeyW", 2.5);
    assert.equal((await player.tap("KeyZ", 0.8)).body.stance, "stand");
  });

  test("the doorway is walked through, and the camera follows at its full length", async () => {
    await player.goTo("Doorway");
    const { body, camera } = await player.hold("KeyW", 2);
    assert.ok(body.feet[1] > 6);
    assert.ok(body.feet[1] - camera.place[0][1] > 2.5);
  });

  test("the figure fades with its back to a wall", async () => {
    assert.equal((await player.goTo("Doorway")).camera.fade, 0);
    await player.page.evaluate(() => window.range.game.place([-21, 5.55, 0]));
    assert.equal((await player.wait(0.5)).camera.fade, 1);
  });

  test("the turning deck carries and turns its rider", async () => {
    const frames = [await player.goTo("Turning deck"), await player.wait(2)] as const;
    const [first, second] = frames.map(({ body: { feet }, platforms }) => {
      const [x = NaN, y = NaN] = platforms[0]?.[1][0] ?? [];
      return Math.hypot(feet[0] - x, feet[1] - y);
    });
    near(second, first ?? NaN, 0.01);
    near(frames[1].camera.yaw - frames[0].camera.yaw, Math.PI / 4, 0.01);
  });

  test("the lift takes its rider up to the deck and down", async () => {
    await player.page.evaluate(() => window.range.game.place([16.7, 1, 1.51]));
    const heights = [];
    for (let i = 0; i < 9; ++i) heights.push((await player.wait(1)).body.feet[2]);
    near(Math.max(...heights), 1.5, 0.01);
    near(Math.min(...heights), 0.1, 0.01);
  });

  const dives = { KeyW: [1, 1], KeyS: [1, -1], KeyA: [0, -1], KeyD: [0, 1] } as const;
  for (const [key, [axis, sign]] of Object.entries(dives)) {
    test(`a dive with ${key} goes that way, fires, and ends prone`, async () => {
      const start = await player.goTo("Firing line");
      await player.raiseWeapon();
      await keyboard.down(key);
      assert.equal((await player.tap("KeyV", 0.1)).body.dive, "diving");
      await keyboard.up(key);
      assert.ok((await player.fire(0.1)).score.shots > start.score.shots);
      const { body } = await player.wait(2.5);
      assert.deepEqual([body.dive, body.stance], ["none", "prone"]);
      assert.ok(body.feet[axis] * sign > 1.5);
      near(body.feet[1 - axis], 0, 0.05);
      assert.ok(body.joints.every(([[, , height]]) => height > -0.02 && height < 0.8));
      await player.lowerWeapon();
      await player.tap("KeyZ", 1);
    });
  }

  test("motion is even at refresh rates that are not the tick rate", async () => {
    await player.goTo("Firing line");
    await keyboard.down("KeyW");
    await player.wait(1.5);
    for (const rate of [50, 144]) {
      const places = await player.page.evaluate(
        (length) =>
          Array.from({ length: 12 }, () => {
            window.range.advance(length);
            const { camera, body } = window.range.game.frame();
            return [camera.place[0][1], body.joints[0]?.[0][1] ?? NaN] as const;
          }),
        1 / rate,
      );
      places.reduce((from, to) => {
        for (const i of [0, 1] as const) near((to[i] - from[i]) * rate, 3.2, 0.05);
        return to;
      });
    }
    await keyboard.up("KeyW");
  });
}
