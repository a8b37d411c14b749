import assert from "node:assert/strict";
import { test } from "node:test";
import type { Frame, Path, Vec3 } from "../page/protocol";
import { near } from "./player";
import type { Player } from "./player";

const nearestTarget: Vec3 = [0.5, 10, 1.6];

export function testWeapons(player: Player): void {
  /** Takes a weapon and aims it at the nearest target, then checks that `shoot` hits by `path`. */
  const play = (key: number, name: string, path: Path, shoot: (before: Frame) => Promise<void>) =>
    void test(`the ${name} hits`, async () => {
      await player.tap(`Digit${key}`);
      await player.raiseWeapon();
      const before = await player.lookAt(nearestTarget);
      assert.equal(await player.text("#weapon-name"), name);
      assert.ok(before.aim.ready);
      await shoot(before);
      const { score } = await player.wait(0.6);
      assert.ok(score.shots > before.score.shots && score.hits > before.score.hits);
      assert.equal(score.lastHit?.path, path);
    });
  const count = (frame: Frame, kind: string) => frame.effects.filter(([k]) => k === kind).length;

  play(1, "assault rifle", "hitscan", async ({ reticle }) => {
    assert.ok(reticle.center && reticle.follow);
    assert.equal(reticle.ticks.length, 4);
    const frame = await player.fire(1);
    assert.equal(frame.score.shots, 11); // 640 a minute, with the first at once
    assert.equal(count(frame, "tracer"), 11);
    assert.equal(await player.text("#rounds"), "34");
  });

  test("the selector gives single shots and bursts, and a reload refills", async () => {
    assert.equal((await player.tap("KeyB")).weapon.mode, "single");
    assert.equal((await player.fire(0.5)).weapon.rounds, 33);
    assert.equal((await player.tap("KeyB")).weapon.mode, "burst");
    assert.equal((await player.fire(0.6)).weapon.rounds, 30);
    assert.equal((await player.tap("KeyB", 0.1)).weapon.mode, "automatic");
    assert.ok((await player.tap("KeyR", 1)).weapon.reloading);
    assert.match(await player.text("#gauges"), /Reloading/);
    assert.equal((await player.wait(1.6)).weapon.rounds, 45);
  });

  play(2, "heavy mg", "hitscan", async () => {
    assert.equal((await player.fire(0.25)).weapon.rounds, 72);
  });
  play(3, "pump shotgun", "hitscan", async () => {
    assert.equal(count(await player.fire(0.1), "tracer"), 9);
  });
  play(4, "standard pistol", "hitscan", async () => {
    assert.equal((await player.fire(0.5)).weapon.rounds, 14);
  });
  play(5, "grenade launcher", "projectile", async ({ aim }) => {
    assert.ok((aim.trajectory?.length ?? 0) > 2);
    assert.equal((await player.fire(1 / 30)).projectiles.length, 1);
  });
  play(6, "railgun", "hitscan", async (before) => {
    await player.fire(0.2);
    assert.equal((await player.wait(0.1)).score.refusal?.reason, "undercharged");
    assert.equal(await player.text("#notice"), "undercharged");
    const charged = await player.fire(0.8);
    near(charged.weapon.charge, 0.5, 1e-6);
    assert.equal(charged.score.shots, before.score.shots);
  });
  play(7, "arc thrower", "arc", async (before) => {
    await player.fire(1.15);
    const { arcs, score } = await player.wait(0.15);
    assert.equal(arcs.length, 2); // the strike and its hop
    assert.equal(score.hits, before.score.hits + 2);
  });
  play(8, "laser cannon", "laser", async () => {
    const { weapon } = await player.fire(1.5);
    near(weapon.heat, 8, 0.3); // 8 a second, after half a second of warm-up
    near(weapon.beamEnd?.[1], 9.6, 0.2);
    assert.match(await player.text("#gauges"), /Heat/);
  });
  play(9, "missile launcher", "homing", async ({ weapon }) => {
    assert.ok(weapon.lock?.locked);
    assert.match(await player.text("#gauges"), /Locked/);
    assert.equal((await player.fire(0.05)).missiles.length, 1);
  });
  play(0, "flamethrower", "spray", async () => {
    await player.turn(0, -0.05, 0.5); // flame rises
    assert.ok((await player.fire(1)).flames.length > 20);
  });

  test("the drones move and the other targets do not", async () => {
    const [before, later] = [await player.wait(0), await player.wait(1)];
    const moved = later.targets.filter(([, at], i) => at[0] !== before.targets[i]?.[1][0]);
    assert.deepEqual([moved.length, later.targets.length], [3, 11]);
  });

  test("the wall keeps a pattern until the terminal's three steps clear it", async () => {
    const onWall = () =>
      player.page.evaluate(() => window.range.game.marks(0).filter((mark) => mark[3]).length);
    await player.tap("Digit3");
    await player.goTo("Pattern wall");
    await player.fire(0.1);
    await player.lowerWeapon();
    await player.wait(12);
    assert.equal(await onWall(), 9);

    assert.equal((await player.goTo("Terminal")).terminal.status, "highlighted");
    assert.equal((await player.tap("KeyE", 0.5)).terminal.step, 1);
    await player.hold("KeyE", 0.5);
    assert.equal((await player.wait(0.1)).terminal.status, "failed");
    assert.equal(await onWall(), 9);

    await player.wait(1.5);
    await player.tap("KeyE", 0.5);
    assert.equal(await player.text("#prompt-text"), "Hold to authorise");
    assert.equal((await player.hold("KeyE", 1.4)).terminal.step, 2);
    const { terminal, score } = await player.wait(0.8);
    assert.deepEqual([terminal.status, score.shots, await onWall()], ["succeeded", 0, 0]);
  });
}
