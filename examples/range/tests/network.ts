import assert from "node:assert/strict";
import { test } from "node:test";
import type { Frame, Vec3 } from "../page/protocol";
import { apart, feet, near } from "./player";
import type { Player } from "./player";
import { assertClear, blocksOf } from "./walls";

function traffic({ network }: Frame) {
  assert.ok(network);
  return network;
}

export function testNetwork(player: Player): void {
  const { page } = player;
  const drone = ({ props }: Frame): Vec3 =>
    props.find(({ kind }) => kind === "drone")?.position ?? [NaN, 0, 0];

  /** Fires at the nearest drone as it is seen, while it crosses the middle at 3.5 m/s. */
  const shootAtDrone = async (compensated: boolean) => {
    await player.set({ "round-trip": 300, jitter: 0, loss: 0, compensated });
    await player.place([6, 16, 0]);
    await player.wait(2);
    let frame = await player.raiseWeapon();
    while (frame.tick % 270 < 240 || frame.tick % 270 > 246) frame = await player.wait(0.1);
    for (let i = 0; i < 16; ++i) {
      if (i === 12) await page.mouse.down();
      frame = await player.turnToward(drone(frame), frame, 0.05);
    }
    for (let i = 0; i < 3; ++i) frame = await player.turnToward(drone(frame), frame, 0.05);
    await page.mouse.up();
    await player.lowerWeapon();
    return traffic(await player.wait(1));
  };

  test("a client moves at once, and is never corrected in peace, on a door or a lift", async () => {
    await player.set({ bots: 0, turret: false, "round-trip": 200 });
    await player.goTo("Door");
    await player.set({ networked: true });
    const start = await player.wait(2);
    near(feet(start)[1], -14, 0.01);
    assert.ok((await player.hold("KeyW", 0.05)).body.speed > 0.3);
    await player.tap("KeyE", 1);
    const through = await player.hold("KeyW", 1.5);
    assert.ok(feet(through)[1] < -17);
    assert.equal(traffic(through).corrections, 0);

    await player.place([16.7, 1, 1.51]);
    const boarded = await player.wait(1);
    const ride = await player.watch(8);
    assertClear(ride, await blocksOf(player));
    near(Math.max(...ride.map((frame) => feet(frame)[2])), 1.5, 0.01);
    assert.equal(traffic(await player.wait(0)).corrections, traffic(boarded).corrections);
  });

  test("the panel counts bytes, and the server rewinds by the round trip and more", async () => {
    const { up, down, rewind } = traffic(await player.wait(0));
    assert.ok(up > 60 * 15 && up < 4000 && down > 20 * 15 && down < 8000, `${up} up, ${down} down`);
    assert.ok(rewind >= 0.3 && rewind < 0.4, `${rewind} s`);
    assert.match(await player.text("#bytes"), /^\d\.\d up, \d\.\d down$/);
  });

  test("the server's hitboxes are ahead of those seen, by the delay", async () => {
    await player.set({ "round-trip": 300 });
    let frame = await player.wait(3);
    while (frame.tick % 270 > 6) frame = await player.wait(0.1);
    const { served, seen } = await page.evaluate(() => window.range.game.hitboxes());
    const nearest = (list: typeof seen) =>
      list.map(([from]) => from).find(([, y, z]) => Math.abs(y - 22) + Math.abs(z - 3.4) < 0.1) ??
      drone(frame);
    assert.equal(served.length, seen.length);
    near(apart(nearest(seen), drone(frame)), 0, 0.07);
    // Half the round trip and the client's 0.1 s of interpolation, at 5 m * 2 pi / 9 s.
    near(apart(nearest(served), nearest(seen)), 0.25 * 3.49, 0.1);
  });

  test("what is seen to hit counts with lag compensation, and not without", async () => {
    const without = await shootAtDrone(false);
    assert.ok(without.hitsSeen > 0 && without.hitsServed === 0, JSON.stringify(without));
    const compensated = await shootAtDrone(true);
    assert.ok(compensated.hitsSeen > 0);
    assert.equal(compensated.hitsServed, compensated.hitsSeen);
  });

  test("a fight over a bad link corrects the player, and rewinds and replays exactly", async () => {
    await player.set({ bots: 3, turret: true, "round-trip": 200, jitter: 60, loss: 30 });
    await player.place([0, -27, 0], 180);
    await player.wait(2.5);
    await page.keyboard.down("KeyA");
    const start = await player.wait(0.5);
    const played = await player.wait(4);
    await player.click("#to-network");
    await page.keyboard.up("KeyA");
    await player.photograph("network");
    await player.resume();
    assert.ok(traffic(played).corrections > 0);

    const calm = await player.wait(0.5);
    const later = await player.wait(5);
    assert.equal((await player.hold("KeyX", 5)).hash, calm.hash);
    assert.equal((await player.wait(5)).hash, later.hash);
    assert.ok(later.figures[0].health < start.figures[0].health || later.score.deaths > 0);
    await player.replayNatively();
    await player.set({ networked: false });
    assert.equal((await player.wait(0.1)).network, undefined);
  });
}
