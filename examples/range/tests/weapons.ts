import assert from "node:assert/strict";
import { test } from "node:test";
import type { Frame, Path, Vec3 } from "../page/protocol";
import { feet, near } from "./player";
import type { Player } from "./player";

const nearestTarget: Vec3 = [0.5, 10, 1.6];

export function testWeapons(player: Player): void {
  /** Takes a weapon and aims it at the nearest target, then checks that `shoot` hits by `path`. */
  const play = (key: number, name: string, path: Path, shoot: (before: Frame) => Promise<void>) =>
    void test(`the ${name} hits`, async () => {
      await player.tap(`Digit${key}`, 0.5);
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
    assert.equal(await player.text("#ammunition"), "34 + 6 magazines");
  });

  test("the selector gives single shots and bursts, and a reload takes a spare", async () => {
    assert.equal((await player.tap("KeyB")).weapon.mode, "single");
    assert.equal((await player.fire(0.5)).weapon.rounds, 33);
    assert.equal((await player.tap("KeyB")).weapon.mode, "burst");
    assert.equal((await player.fire(0.6)).weapon.rounds, 30);
    assert.equal((await player.tap("KeyB", 0.1)).weapon.mode, "automatic");
    assert.ok((await player.tap("KeyR", 1)).weapon.reloading);
    assert.match(await player.text("#gauges"), /Reload 1.0 s/);
    const { weapon } = await player.wait(1);
    assert.deepEqual([weapon.rounds, weapon.spares], [46, 5]); // with the one in the chamber
  });

  play(2, "heavy mg", "hitscan", async () => {
    assert.equal((await player.fire(0.25)).weapon.rounds, 97);
    assert.equal((await player.tap("KeyN")).weapon.rpm, 750);
  });
  play(3, "pump shotgun", "hitscan", async ({ score }) => {
    const frame = await player.fire(0.1);
    assert.equal(count(frame, "tracer"), 9);
    assert.deepEqual([frame.score.shots, frame.score.hits], [score.shots + 1, score.hits + 1]);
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
    const { arcs, numbers, score } = await player.wait(0.15);
    assert.ok(arcs.length > 1 && new Set(numbers.map(({ victim }) => victim)).size > 1); // it hops
    assert.equal(score.hits, before.score.hits + 1);
  });
  play(8, "laser cannon", "laser", async () => {
    const { weapon } = await player.fire(1.5);
    near(weapon.heat, 0.08, 0.003); // 8 of 100 a second, after half a second of warm-up
    near(weapon.beamEnd?.[1], 9.6, 0.2);
    assert.match(await player.text("#gauges"), /Heat/);
  });
  play(9, "missile launcher", "homing", async ({ weapon }) => {
    assert.ok(weapon.lock?.locked);
    assert.match(await player.text("#gauges"), /Locked/);
    assert.equal((await player.fire(0.05)).missiles.length, 1);
  });
  play(0, "flamethrower", "spray", async ({ score }) => {
    await player.turn(0, -0.05, 0.5); // flame rises
    const frame = await player.fire(1.8);
    assert.ok(frame.flames.length > 20);
    assert.deepEqual([frame.score.shots, frame.score.hits], [score.shots + 1, score.hits + 1]);
  });

  test("the drones move and the other targets do not", async () => {
    const [before, later] = [await player.wait(0), await player.wait(1)];
    const moved = later.props.filter(
      ({ position }, i) => position[0] !== before.props[i]?.position[0],
    );
    assert.deepEqual(
      moved.map(({ kind }) => kind),
      ["drone", "drone", "drone"],
    );
  });

  test("the scope halves the field of view and the mouse's turn, and hides the figure", async () => {
    await player.tap("Digit1");
    await player.goTo("Firing line");
    const open = await player.raiseWeapon();
    await player.lowerWeapon();
    const scoped = await player.tap("KeyF", 1);
    const width = ({ camera }: Frame) => Math.tan((camera.fov * Math.PI) / 360);
    near(width(open) / width(scoped), 2, 0.02);
    assert.deepEqual([scoped.camera.scope, scoped.camera.fade], [1, 1]);
    near((await player.turn(0.16, 0)).camera.yaw - scoped.camera.yaw, 0.08, 1e-4);
    await player.photograph("scope");
    assert.equal((await player.tap("KeyF", 1)).camera.scope, 0);
  });

  test("the last hit keeps its distance when a later shot misses from elsewhere", async () => {
    await player.place([11, 10, 0]);
    await player.tap("KeyZ", 1.5);
    await player.raiseWeapon();
    await player.lookAt([11, 40, 1.6]);
    const hit = (await player.fire(0.3)).score.lastHit;
    near(hit?.distance, 28.6, 0.5);
    await player.hold("KeyS", 3);
    await player.turn(0, 0.6, 0.5);
    const missed = await player.fire(0.1);
    await player.lowerWeapon();
    assert.ok(feet(missed)[1] < 8);
    assert.equal(missed.score.lastHit?.distance, hit?.distance);
  });

  test("a reserve runs out, and the locker fills it", async () => {
    await player.tap("Digit2");
    await player.goTo("Supplies");
    await player.turn(0, 1.2);
    await player.fire(11);
    await player.tap("KeyR", 6);
    const empty = await player.fire(11);
    assert.deepEqual([empty.weapon.rounds, empty.weapon.spares], [0, 0]);
    assert.ok(!(await player.tap("KeyR", 0.1)).weapon.reloading);
    await player.lookAt([-7.5, 2.6, 1.2]);
    assert.equal((await player.tap("KeyE", 0.6)).weapon.spares, 2);
  });

  test("the wall keeps a pattern until the terminal's three steps clear it", async () => {
    const onWall = () =>
      player.page.evaluate(() => window.range.game.marks(0).filter((mark) => mark[3]).length);
    await player.tap("Digit3");
    await player.goTo("Pattern wall");
    await player.raiseWeapon();
    await player.fire(0.1);
    await player.lowerWeapon();
    await player.wait(12);
    assert.equal(await onWall(), 9);

    assert.equal((await player.goTo("Terminal")).prompt.status, "highlighted");
    assert.equal((await player.tap("KeyE", 0.5)).prompt.step, 1);
    await player.hold("KeyE", 0.5);
    assert.equal((await player.wait(0.1)).prompt.status, "failed");
    assert.equal(await onWall(), 9);

    await player.wait(1.5);
    await player.hold("KeyE", 1); // from the first step on
    assert.equal(await player.text("#prompt-text"), "Let go, then press again");
    await player.wait(0.1);
    assert.equal(await player.text("#prompt-text"), "Hold to authorise");
    assert.equal((await player.hold("KeyE", 1.4)).prompt.step, 2);
    const { prompt, score } = await player.wait(0.8);
    assert.deepEqual([prompt.status, score.shots, await onWall()], ["succeeded", 0, 0]);
  });
}
