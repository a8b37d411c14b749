import assert from "node:assert/strict";
import { test } from "node:test";
import { feet, near } from "./player";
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
    near((await player.hold("KeyW", 1)).body.speed, 2.25, 0.05);
    assert.equal((await player.tap("KeyC", 0.5)).body.stance, "stand");
    near(feet(await player.tap("Space", 0.45))[2], 4.5 ** 2 / (2 * 9.82), 0.06);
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
      near(feet(await player.hold("KeyW", station === "Ramp" ? 3.3 : 2.5))[2], 1.5, 0.01);
    });
  }

  test("a crawl lies along the ramp", async () => {
    await player.goTo("Ramp");
    await player.tap("KeyZ", 0.7);
    const frame = await player.hold("KeyW", 4);
    const { joints } = frame.figures[0];
    assert.ok(feet(frame)[2] > 0.3);
    for (const [[, y, z]] of joints)
      assert.ok(z > (y + 7) / 4 - 0.02, `a joint is in the ramp at ${y}`);
    await player.tap("KeyZ", 0.8);
  });

  test("cover stops the player, and a crouched shot", async () => {
    await player.goTo("Cover");
    near(feet(await player.hold("KeyW", 1))[1], 3.15 - 0.42, 0.01);
    await player.tap("KeyC");
    await player.raiseWeapon();
    assert.equal((await player.fire(0.1)).score.refusal?.reason, "muzzle_blocked");
    await player.lowerWeapon();
    await player.tap("KeyC", 1.2);
  });

  test("the tunnel lets only a crawl through, and has no room to stand", async () => {
    await player.goTo("Tunnel");
    assert.ok(feet(await player.hold("KeyW", 2))[1] < -4.6);
    await player.tap("KeyZ", 1);
    near(feet(await player.hold("KeyW", 2))[1], -2, 0.5);
    const refused = await player.tap("KeyZ", 0.7);
    assert.deepEqual(
      [refused.body.stance, refused.score.refusal?.reason],
      ["prone", "no_headroom"],
    );
    await player.hold("KeyW", 3);
    assert.equal((await player.tap("KeyZ", 1.2)).body.stance, "stand");
  });

  test("the doorway is walked through, and the camera follows at its full length", async () => {
    await player.goTo("Doorway");
    const frame = await player.hold("KeyW", 2.5);
    assert.ok(feet(frame)[1] > 6);
    assert.ok(feet(frame)[1] - frame.camera.place[0][1] > 2.5);
  });

  test("the figure fades with its back to a wall", async () => {
    assert.equal((await player.goTo("Doorway")).camera.fade, 0);
    assert.equal((await player.place([-21, 5.55, 0])).camera.fade, 1);
  });

  test("the turning deck carries and turns its rider", async () => {
    const frames = [await player.goTo("Turning deck"), await player.wait(2)] as const;
    const [first, second] = frames.map((frame) => {
      const [x = NaN, y = NaN] = frame.movers[1]?.[1][0] ?? [];
      return Math.hypot(feet(frame)[0] - x, feet(frame)[1] - y);
    });
    near(second, first ?? NaN, 0.01);
    near(frames[1].camera.yaw - frames[0].camera.yaw, Math.PI / 4, 0.01);
  });

  test("the lift takes its rider up to the deck and down", async () => {
    await player.place([16.7, 1, 1.51]);
    const heights = [];
    for (let i = 0; i < 9; ++i) heights.push(feet(await player.wait(1))[2]);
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
      const {
        body,
        figures: [own],
      } = await player.wait(2.5);
      assert.deepEqual([body.dive, body.stance], ["none", "prone"]);
      assert.ok(own.feet[axis] * sign > 1.5);
      near(own.feet[1 - axis], 0, 0.05);
      assert.ok(own.joints.every(([[, , height]]) => height > -0.02 && height < 0.8));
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
            const { camera, figures } = window.range.game.frame();
            return [camera.place[0][1], figures[0].joints[0]?.[0][1] ?? NaN] as const;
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
