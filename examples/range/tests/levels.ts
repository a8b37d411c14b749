import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { env } from "node:process";
import { test } from "node:test";
import type { Vec3 } from "../page/protocol";
import { apart, feet, near } from "./player";
import type { Player } from "./player";
import { assertClear } from "./walls";
import type { Solid } from "./walls";

/** A hall of 24 m with a roof and two pillars. Its floor is at a height of 5 m. */
const hall: Solid[] = [
  { center: [0, 0, 4.5], halfSize: [12, 12, 0.5] },
  { center: [0, 0, 9.5], halfSize: [12, 12, 0.5] },
  ...[-1, 1].flatMap((side): Solid[] => [
    { center: [12 * side, 0, 7], halfSize: [0.3, 12, 2] },
    { center: [0, 12 * side, 7], halfSize: [12, 0.3, 2] },
    { center: [4 * side, 2 * side, 7], halfSize: [0.3, 1.5, 2] },
  ]),
];

/** Three for each triangle. */
function corners(solids: Solid[]): Vec3[] {
  const faces = ["0231", "4576", "0154", "2673", "0462", "1375"];
  const order = faces.flatMap((face) => [0, 1, 2, 0, 2, 3].map((i) => Number(face[i])));
  return solids.flatMap(({ center, halfSize }) =>
    order.map(
      (bits) =>
        center.map(
          (mid, axis) => mid + (halfSize[axis] ?? 0) * ((bits >> axis) & 1 ? 1 : -1),
        ) as Vec3,
    ),
  );
}

const yUp = ([x, y, z]: Vec3): Vec3 => [x, z, -y];

function obj(points: Vec3[]): string {
  const face = (i: number) => (i % 3 === 2 ? "f -3 -2 -1\n" : "");
  return points.map((point, i) => `v ${point.join(" ")}\n${face(i)}`).join("");
}

function glb(points: Vec3[], extra = {}): Buffer {
  const bytes = Buffer.from(new Float32Array(points.flat()).buffer);
  const text = JSON.stringify({
    asset: { version: "2.0" },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, type: "VEC3", count: points.length }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ byteLength: bytes.length }],
    ...extra,
  });
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const words = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer);
  const head = words(0x46546c67, 2, 28 + json.length + bytes.length, json.length, 0x4e4f534a);
  return Buffer.concat([head, json, words(bytes.length, 0x004e4942), bytes]);
}

export function testLevels(player: Player): void {
  const { page } = player;
  const model = corners(hall).map(yUp);
  const levelName = () => page.evaluate(() => window.range.game.level.name);

  test("a dropped OBJ is played in, under its roof and clear of its walls", async () => {
    assert.match(
      await player.drop({ "hall.obj": obj(model), "hall.mtl": "newmtl a" }),
      /Now playing in hall.obj/,
    );
    await player.resume();
    const start = await player.wait(0.5);
    assert.equal(start.figures.length, 5);
    for (const figure of start.figures) near(figure.feet[2], 5, 0.01);
    await player.set({ hostile: false });
    await page.keyboard.down("KeyW");
    for (let leg = 0; leg < 2; ++leg) {
      assertClear(await player.watch(4), hall, 0.05);
      await player.turn(0.8, 0, 0);
    }
    await page.keyboard.up("KeyW");
    assert.ok(apart(feet(await player.wait(0)), feet(start)) > 3);
    await player.set({ hostile: true });
    assert.ok((await player.wait(8)).score.wound);
    await player.replayNatively();
  });

  test("a GLB of the same triangles gives the same match", async () => {
    const after = async (files: Record<string, string | Buffer>) => {
      await player.drop(files);
      return (await player.wait(2)).hash;
    };
    const rounded = model.map((point) => point.map(Math.fround) as Vec3);
    assert.equal(
      await after({ "hall.glb": glb(model) }),
      await after({ "hall.obj": obj(rounded) }),
    );
  });

  test("a bad level gets a message, and the old one stays with its match", async () => {
    const { hash } = await player.wait(0);
    const bad: [string, string | Buffer, RegExp][] = [
      ["index.obj", "v 0 0 0\nv 1 0 0\nf 1 2 9\n", /^index.obj:3: /],
      ["notes.obj", "# nothing\n", /^notes.obj: .*no triangles/],
      ["cut.glb", glb(model).subarray(0, 900), /^cut.glb: it is truncated/],
      [
        "draco.glb",
        glb(model, { extensionsRequired: ["KHR_draco_mesh_compression"] }),
        /needs the extension/,
      ],
      ["text.gltf", '{"asset": [', /^text.gltf: /],
      ["wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n", /^wall.obj: .*too little ground/],
      ["hall.fbx", "Kaydara", /must be an OBJ or a GLB/],
    ];
    for (const [name, content, reason] of bad)
      assert.match(await player.drop({ [name]: content }), reason);
    assert.deepEqual([await levelName(), (await player.wait(0)).hash], ["hall.obj", hash]);
  });

  test("another up axis and scale are tried on the last file", async () => {
    const inKilometres = corners(hall).map((point) => point.map((part) => part / 1000) as Vec3);
    assert.match(await player.drop({ "small.obj": obj(inKilometres) }), /too little ground/);
    for (const [id, value] of Object.entries({ "up-axis": "Z", "level-scale": 1000 })) {
      await player.click("#dismiss");
      await player.set({ [id]: value });
      await player.message();
    }
    assert.equal(await levelName(), "small.obj");
    near(feet(await player.wait(0.5))[2], 5, 0.01);
  });

  test("one who falls out of a level dies, and comes back in it", async () => {
    await player.set({ bots: 0, turret: false });
    await player.place([20, 0, 5]);
    const { score, figures } = await player.wait(7);
    assert.deepEqual([score.deaths, figures[0].health], [1, 125]);
    near(figures[0].feet[2], 5, 0.01);
    await player.click("#firing-range");
    await player.set({ "up-axis": "Y", "level-scale": 1 });
  });

  const skip = !env.AIMSTEP_DATA && "needs -DAIMSTEP_DATA=FOLDER";
  for (const name of ["arena.glb", "dungeon.obj", "nav_test.obj", "undulating.obj"]) {
    test(
      `${name}: everyone stands in it, and the bots find their way about`,
      { skip },
      async () => {
        await player.set({ bots: 3, turret: true });
        const file = await readFile(`${env.AIMSTEP_DATA ?? ""}/levels/${name}`);
        assert.match(await player.drop({ [name]: file }), /Now playing/);
        const start = await player.wait(0.5);
        assert.deepEqual([start.body.grounded, start.camera.fade], [true, 0]);
        const later = await player.wait(4);
        start.figures.forEach(({ kit, feet: was }, i) => {
          const moved = apart(was, later.figures[i]?.feet ?? was);
          assert.ok(kit === "bot" ? moved > 1 : moved < 0.05, `a ${kit} moved ${moved} m`);
        });
      },
    );
  }

  test("the firing range comes back", async () => {
    await player.set({ bots: 0, turret: false });
    await player.click("#firing-range");
    await player.resume();
    assert.deepEqual([await levelName(), feet(await player.wait(0.1))[1]], ["", 0]);
  });
}
