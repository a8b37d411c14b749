import assert from "node:assert/strict";
import { test } from "node:test";
import type { Figure, Frame, Vec3 } from "../page/protocol";
import { apart, feet, near } from "./player";
import type { Player } from "./player";
import { assertClear, blocksOf, isBlocked } from "./walls";

const bots = (frame: Frame) => frame.figures.filter(({ kit }) => kit === "bot");
const joint = ({ joints }: Figure, index: number): Vec3 => joints[index]?.[0] ?? [NaN, NaN, NaN];
const [chest, head] = [3, 5];

export function testFight(player: Player): void {
  const { page } = player;

  test("the dummy's armour decides each zone's damage number", async () => {
    await player.click("#firing-range"); // a new match, so that its recording is short
    await player.goTo("Dummy");
    await player.tap("KeyC", 0.5);
    await player.raiseWeapon();
    const shoot = async (x: number, height: number) => {
      await player.lookAt([5.6 + x, 11.4, height]);
      const { zone, amount } = (await player.fire(1 / 30)).numbers.at(-1) ?? {};
      return [zone, amount];
    };
    // The rifle does 90, less a point of falloff, and penetrates 2.
    assert.deepEqual(await shoot(0, 1.05), ["belly", 89]);
    assert.deepEqual(await shoot(0, 1.52), ["chest plate", 0]);
    assert.deepEqual(await shoot(0.52, 1.3), ["arms", Math.floor(Math.floor(89 * 0.65) / 2)]);
    assert.deepEqual(await shoot(0, 1.98), ["head", 2 * 89]);
    await player.photograph("dummy");
    const { props, score } = await player.wait(0);
    await player.lowerWeapon();
    assert.equal(score.damage, 89 + 28 + 178);
    assert.equal(props.find(({ kind }) => kind === "dummy")?.health, 1500 - score.damage);
  });

  test("a barrel sets off its neighbour, throws the player, and comes back", async () => {
    const barrels = ({ props }: Frame) => props.filter(({ kind }) => kind === "barrel").length;
    const start = await player.goTo("Barrels");
    await player.raiseWeapon();
    await player.lookAt([10.5, 14, 0.5]);
    await player.fire(1 / 30);
    await player.lowerWeapon();
    const thrown = await player.wait(0.25);
    await player.photograph("blast");
    assert.equal(barrels(thrown), barrels(start) - 2);
    assert.ok(!thrown.body.grounded && thrown.figures[0].health < 125);
    const frames = await player.watch(4.5);
    assertClear(frames, await blocksOf(player));
    const landed = await player.wait(0);
    assert.ok(feet(landed)[1] < feet(start)[1] - 2);
    assert.equal(barrels(landed), barrels(start));
  });

  test("the bots keep to their yard, and leave the range in peace", async () => {
    await player.set({ bots: 3 });
    const start = await player.goTo("Firing line");
    const later = await player.wait(6);
    assert.equal(later.figures[0].health, 125);
    assert.equal(bots(later).length, 3);
    bots(later).forEach((bot, i) => {
      assert.ok(bot.feet[1] < -16.5 && apart(bot.feet, bots(start)[i]?.feet ?? bot.feet) > 1);
    });
  });

  test("bots shoot back and hide behind the level's cover; the player dies and returns", async () => {
    const blocks = await blocksOf(player);
    await player.place([0, -27, 0], 180);
    const frames: Frame[] = [];
    while (frames.length < 3600 && !frames.at(-1)?.score.deaths)
      frames.push(...(await player.watch(1)));
    assertClear(frames, blocks, 0.05);

    const hiding = frames.flatMap((frame, i) => {
      const hid = ({ id }: Figure, ticks: number) =>
        frames[i - ticks]?.figures.find((bot) => bot.id === id)?.errand === "hide";
      const settled = bots(frame).filter((bot) => hid(bot, 0) && hid(bot, 40) && !hid(bot, 41));
      return settled.map((bot) => [joint(bot, head), joint(frame.figures[0], head)] as const);
    });
    assert.ok(hiding.length > 0);
    for (const heads of hiding) assert.ok(isBlocked(blocks, ...heads), heads.join(" to "));

    const dead = await player.wait(0);
    assert.deepEqual([dead.figures[0].health, dead.score.deaths], [0, 1]);
    assert.match(await page.innerText("#death"), /You died/i);
    await player.photograph("death");
    const back = await player.wait(4.1);
    assert.deepEqual([back.figures[0].health, back.figures[0].deadFor], [125, undefined]);
    near(feet(back)[1], -11, 0.01);
  });

  test("a rewind brings the fight back, and it plays out the same", async () => {
    const start = await player.place([0, -27, 0], 180);
    const played = await player.wait(3.5);
    assert.equal((await player.hold("KeyX", 3.5)).hash, start.hash);
    assert.equal((await player.wait(3.5)).hash, played.hash);
  });

  test("a bot that is shot dies, counts, and is back after the delay", async () => {
    await player.set({ bots: 1, hostile: false });
    const [x = 0, y = 0] = bots(await player.wait(0.1))[0]?.feet ?? [];
    let frame = await player.place([x > 0 ? x - 2.5 : x + 2.5, y, 0], x > 0 ? 90 : -90);
    await page.mouse.down({ button: "right" });
    await page.mouse.down();
    for (let i = 0; i < 60 && frame.score.kills === 0; ++i) {
      const [bot] = bots(frame);
      frame = await player.turnToward(bot ? joint(bot, chest) : [0, 0, 0], frame, 0.05);
    }
    await page.mouse.up();
    await player.lowerWeapon();
    assert.equal(frame.score.kills, 1);
    assert.ok(bots(await player.wait(1))[0]?.deadFor);
    assert.equal(bots(await player.wait(3.2))[0]?.health, 125);
  });

  test("the turret turns to the player and fires, but not through a wall", async () => {
    await player.set({ bots: 0, turret: true, hostile: true });
    await player.place([18, -33.5, 0], 180);
    assert.equal((await player.wait(3)).figures[0].health, 125);
    await player.place([13, -38, 0], 100);
    const {
      figures: [own, turret],
      score,
    } = await player.wait(2.5);
    assert.ok(turret && own.health < 125 && score.wound);
    const [barrel, line] = [turret.muzzle, own.feet].map(([x, y]) =>
      Math.atan2(x - turret.feet[0], y - turret.feet[1]),
    );
    near(barrel, line ?? NaN, 0.05);
    near(score.wound.bearing, 0.12, 0.1);
  });

  test("the native tool replays all of that fight", () => player.replayNatively());
}
