import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { feet, near, replay, setting } from "./player";
import type { Player } from "./player";

export function testTuning(player: Player): void {
  const { page } = player;
  const row = (path: string) => `#fields .field:has([name="${path}"])`;
  const valueOf = async (path: string) => {
    await page.fill("#search", path);
    return page.inputValue(`${row(path)} [name]`);
  };
  const enter = async (path: string, value: string) => {
    await valueOf(path);
    await page.fill(`${row(path)} [name]`, value);
    await page.keyboard.press("Tab");
    await page.evaluate(() => (document.activeElement as HTMLElement).blur());
    return player.text(`${row(path)} output`);
  };
  const take = async (row?: string) => {
    if (row) await page.selectOption("#table-rows", row);
    await player.click("#take-row");
    await player.wait(0.1);
    return player.text("#message-text");
  };
  const sample = (name: string) => readFile(`${setting("AIMSTEP_SAMPLES")}/${name}`);

  test("the panel shows units, tags, switches and plots", async () => {
    await player.goTo("Pattern wall");
    await player.raiseWeapon();
    await player.wait(4);
    await player.turn(0.2, 0);
    await player.fire(0.3);
    await player.set({ "show-plots": true });
    await player.tap("KeyT");
    await player.lowerWeapon();
    await player.click("#to-tuning");
    await player.wait(0);
    const first = await page.locator("#fields .field").first().boundingBox();
    assert.ok(first && first.y < 200, "the weapon's fields come first");
    assert.deepEqual(await player.covering(".card"), []);
    await player.photograph("tuning");
    assert.equal(await valueOf("weapon.fire.rpm"), "640");
    assert.equal(await player.text(`${row("weapon.fire.rpm")} b`), "R");
    assert.equal(await valueOf("character.speeds.jog"), "3.2");
    assert.equal(await player.text(row("character.speeds.jog")), "speeds.jogm/sD");
    assert.ok((await page.locator("#switches select").count()) >= 5);
    assert.ok(await page.isVisible("#plots"));
    const { lag, climbY } = await page.evaluate(() => window.range.game.plots());
    // The turn is 11.5 degrees, of which the camera's swing takes 1.5 at the wall's distance.
    // One tick at the rifle's rate, 31 a second, closes part of the rest.
    near(Math.max(...lag), 10 * (1 - 31 / 60), 0.2);
    assert.ok(Math.max(...climbY) > 0.1);
    await player.set({ "show-plots": false });
  });

  test("a tuned value takes effect and loses its tag", async () => {
    assert.equal(await enter("character.speeds.jog", "4.5"), "");
    assert.equal(await player.text(`${row("character.speeds.jog")} b`), "tuned");
    await player.goTo("Firing line");
    near((await player.hold("KeyW", 1)).body.speed, 4.5, 0.05);
  });

  test("a switch to as_published makes the ramp faster than level ground", async () => {
    const climb = async () => {
      await player.goTo("Ramp");
      return feet(await player.hold("KeyW", 1.5))[1];
    };
    await enter("character.walk.slope_effect", "0.3"); // the soldier has curves in its place
    const corrected = await climb();
    await page.selectOption('#switches [name="character.walk.slope_formulation"]', "as_published");
    assert.ok((await climb()) > corrected + 0.02);
  });

  test("a refused value says why, and changes nothing", async () => {
    assert.match(await enter("weapon.handling", "101"), /weapon\.handling must be at most 100/);
    assert.match(await enter("weapon.handling", "fast"), /'fast'/);
    assert.match(await enter("weapon.fire.burst", "2.5"), /whole number/);
    assert.match(await enter("weapon.charge.minimum", "2"), /Not applied: weapon\.charge\./);
    assert.match(await enter("weapon.fire.modes.count", "0"), /Not applied/);
    assert.equal(await valueOf("weapon.handling"), "59");
  });

  test("an exported weapon comes back the same when its row is taken", async () => {
    await enter("weapon.fire.rpm", "300");
    const table = await readFile(await player.download("#export-weapon"));
    await player.click("#reset-tuning");
    assert.equal(
      await player.drop({ "tuned.csv": table }),
      "Read tuned.csv. Choose a row, and take it.",
    );
    assert.equal(await take(), "Now holding assault_rifle (hitscan).");
    assert.equal(await valueOf("weapon.fire.rpm"), "300");
    assert.equal(await valueOf("weapon.payload.round.hit.damage"), "90");
  });

  test("a dropped table changes nothing until a row is taken, and that can be undone", async () => {
    await enter("weapon.fire.rpm", "123");
    await player.drop({ "other.csv": "name,rpm\nslow,60\n" });
    assert.equal(await valueOf("weapon.fire.rpm"), "123");
    await take();
    assert.equal(await valueOf("weapon.fire.rpm"), "60");
    assert.match(
      await player.text("#assumptions"),
      /payload=assault_rifle .*no table gives its damage/,
    );
    await player.click("#undo");
    assert.deepEqual(
      [await valueOf("weapon.fire.rpm"), await player.text(`${row("weapon.fire.rpm")} b`)],
      ["123", "tuned"],
    );
  });

  test("later tables add to earlier ones, and the page says which are lacking", async () => {
    const weapons = "name,rpm,speed_mps\nzapper,60,\nseeker,60,100\n";
    assert.match(
      await player.drop({ "weapons.csv": weapons }),
      /Without missiles.csv and arcs.csv/,
    );
    const said = await player.drop({
      "arcs (1).csv": "weapon,distance_m\nzapper,30\n",
      "missiles.csv": "weapon,lifetime_s\nseeker,3\n",
      "damage.csv": "name,damage_hp\nseeker,77\n",
    });
    assert.doesNotMatch(said, /Without/);
    assert.match(await take("zapper"), /zapper \(arc\)/);
    assert.match(await take("seeker"), /seeker \(homing\)/);
    assert.equal(await valueOf("weapon.payload.round.hit.damage"), "77");
    await player.click("#forget-tables");
    assert.ok(!(await page.isVisible("#table-rows")));
  });

  test("a bad row is told of at once, and a bad table changes nothing", async () => {
    const rows = "name,path,rpm\ngood,hitscan,60\nslow,hitscan,many\n";
    assert.match(await player.drop({ "bad.csv": rows }), /bad\.csv:3: column 'rpm'/);
    assert.match(await player.drop({ "empty.csv": "" }), /empty\.csv: is empty/);
    assert.match(await player.drop({ "notes.csv": '"never closed' }), /notes\.csv/);
    assert.match(await player.drop({ "a.csv": rows, "b.csv": rows }), /one table of each kind/);
    assert.equal(await page.getAttribute("#message", "class"), "error");
    assert.equal(await player.text("#table-rows"), "goodslow");
    assert.equal(await player.text("#weapon-name"), "seeker");
  });

  test("a misspelt column is named, with the nearest", async () => {
    assert.match(
      await player.drop({ "typo.csv": "name,rpm,magazin\nslow,60,5\n" }),
      /'magazin'.*'magazine'/,
    );
  });

  test("the tables and the recording that the released page saved still open", async () => {
    const paths = {
      arc_thrower: "charge+arc",
      missile_launcher: "homing",
      flamethrower: "spray",
      assault_rifle: "hitscan",
    };
    for (const [name, label] of Object.entries(paths)) {
      await player.drop({ [`${name}.csv`]: await sample(`${name}.csv`) });
      assert.equal(await page.getAttribute("#message", "class"), "note");
      assert.equal(await take(), `Now holding ${name} (${label}).`);
    }
    assert.equal(await valueOf("weapon.fire.rpm"), "300");
    const report = replay(`${setting("AIMSTEP_SAMPLES")}/released.recording`);
    assert.match(report, /replayed 91 ticks.*\nfinal hash c979e4353f920111/);
  });

  test("a table's rows can be fired, and their names stay text", async () => {
    await player.drop({ "mine.csv": 'name,rpm\nfirst,60\n"<b>""x""</b>",120\n' });
    await take('<b>"x"</b>');
    await player.resume();
    const start = await player.wait(0.1);
    assert.equal(await player.text("#weapon-name"), '<b>"x"</b>');
    assert.equal((await player.fire(1.2)).score.shots, start.score.shots + 3);
  });

  test("a recording holds all of that, up to where it has been rewound", async () => {
    await player.hold("KeyX", 0.25);
    await player.replayNatively();
  });

  test("all tuning is exported, read back, and kept through a reload", async () => {
    const tuned = {
      "character.recoil.scale": "0.5",
      "spray.lift": "1.25",
      "weapon.fire.rpm": "222",
    };
    const inForce = async () => {
      await player.click("#to-tuning");
      await player.wait(0.1);
      const values: Record<string, string> = {};
      for (const path of Object.keys(tuned)) values[path] = await valueOf(path);
      return [values, await player.text("#weapon-name")];
    };
    await player.click("#to-tuning");
    for (const [path, value] of Object.entries(tuned)) assert.equal(await enter(path, value), "");
    const file = await readFile(await player.download("#export-tuning"), "utf8");
    await player.load();
    assert.match(await player.message(), /last tuning is in force/);
    assert.deepEqual(await inForce(), [tuned, '<b>"x"</b>']);

    await player.click("#reset-tuning");
    assert.equal(await valueOf("weapon.fire.rpm"), "640");
    assert.match(await player.drop({ "bad.toml": "[spray]\nlfit = 2\n" }), /bad\.toml:2: .*'lift'/);
    assert.equal(await player.drop({ "mine.toml": file }), "Now tuned as in mine.toml.");
    assert.deepEqual(await inForce(), [tuned, '<b>"x"</b>']);
    await player.click("#reset-tuning");
  });
}
