// Holds every tick of some play to a level's boxes, with geometry of its own.
import assert from "node:assert/strict";
import type { Block, Frame, Vec3 } from "../page/protocol";
import type { Player } from "./player";

export type Solid = Pick<Block, "center" | "halfSize"> & Partial<Block>;

/** How far a point is inside; below 0 outside. */
export function depthIn(solid: Solid, [x, y, z]: Vec3): number {
  const { center, halfSize, yaw = 0, wedge } = solid;
  const [east, north, up] = [x - center[0], y - center[1], z - center[2]];
  const across = east * Math.cos(yaw) - north * Math.sin(yaw);
  const along = east * Math.sin(yaw) + north * Math.cos(yaw);
  const [width, length, height] = halfSize;
  const slant = wedge ? (along * height - up * length) / Math.hypot(length, height) : Infinity;
  return Math.min(width - Math.abs(across), length - Math.abs(along), height - Math.abs(up), slant);
}

export function isBlocked(solids: Solid[], from: Vec3, to: Vec3): boolean {
  return Array.from({ length: 400 }, (_, i) => i / 400).some((share) => {
    const point = from.map((start, axis) => start + ((to[axis] ?? 0) - start) * share) as Vec3;
    return solids.some((solid) => depthIn(solid, point) > 0);
  });
}

export function blocksOf(player: Player): Promise<Block[]> {
  return player.page.evaluate(() => window.range.game.level.blocks);
}

function placed(solid: Solid, { movers }: Frame): Solid {
  const [center, [, , z, w]] = movers.find(([id]) => id === solid.id)?.[1] ?? [undefined, []];
  return center ? { ...solid, center, yaw: -2 * Math.atan2(z ?? 0, w ?? 1) } : solid;
}

/** In no frame is the camera in a solid, or a joint of anyone alive over `slack` into one. */
export function assertClear(frames: Frame[], solids: Solid[], slack = 0.02): void {
  for (const frame of frames) {
    const living = frame.figures.filter(({ deadFor }) => deadFor === undefined);
    for (const solid of solids.map((one) => placed(one, frame))) {
      const where = `at tick ${frame.tick}, in the solid at ${solid.center.join()}`;
      assert.ok(depthIn(solid, frame.camera.place[0]) < -0.02, `the camera is ${where}`);
      for (const { kit, feet, joints } of living) {
        if (depthIn(solid, feet) < -3) continue;
        const depths = joints.map(([point]) => depthIn(solid, point));
        const deepest = Math.max(...depths);
        assert.ok(
          deepest < slack,
          `joint ${depths.indexOf(deepest)} of a ${kit} is ${deepest} m deep ${where}`,
        );
      }
    }
  }
}
