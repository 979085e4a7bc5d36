import fc from "fast-check";
import { expect, test } from "vitest";
import { groupPins, MAX_TILE_FEATURES } from "../../server/formats/tiles/group-pins.ts";
import { EXTENT } from "../../server/formats/tiles/vector-tile.ts";
import { GROUPINGS } from "../../server/model/layer/tiles.ts";

const UNITS_PER_PIXEL = EXTENT / 512;
const TILE = { z: 14, x: 4956, y: 6063 };

/** Pins at positions in `TILE`'s own units. */
function pinsAt(positions) {
  const share = (tile, units) => (tile + units / EXTENT) / 2 ** TILE.z;
  return {
    lons: Float64Array.from(positions, ([x]) => share(TILE.x, x) * 360 - 180),
    lats: Float64Array.from(
      positions,
      ([, y]) => (Math.atan(Math.sinh(Math.PI * (1 - 2 * share(TILE.y, y)))) * 180) / Math.PI,
    ),
  };
}

const groupsIn = (pins, grouping, across = 0, down = 0) =>
  groupPins(
    pins,
    new Uint8Array(pins.lons.length).fill(1),
    { z: TILE.z, x: TILE.x + across, y: TILE.y + down },
    grouping,
  );
const isInside = ({ x, y }) => Math.min(x, y) >= 0 && Math.max(x, y) < EXTENT;
const counted = (groups) => groups.filter(isInside).reduce((sum, group) => sum + group.rows.length, 0);

test.each(GROUPINGS)("as %s, a point 2 px from a tile's edge is in both tiles, and inside only one", (grouping) => {
  const pins = pinsAt([[EXTENT - 2 * UNITS_PER_PIXEL, 100]]);
  expect(groupsIn(pins, grouping)).toMatchObject([{ x: EXTENT - 16, y: 100 }]);
  expect(groupsIn(pins, grouping, 1)).toMatchObject([{ x: -16, y: 100 }]);
});

test("more points than a tile can draw become clusters whose counts add up", () => {
  const count = MAX_TILE_FEATURES + 1;
  const groups = groupsIn(pinsAt(Array.from({ length: count }, (_, n) => [(n % 64) * 64, (n >> 6) * 64])), "pins");
  expect(groups.length).toBeLessThanOrEqual(64);
  expect(counted(groups)).toBe(count);
});

test("wherever pins lie around the corner of four tiles, each is counted once", () => {
  const near = fc.double({ min: EXTENT - 700, max: EXTENT + 700, noNaN: true });
  const property = fc.property(
    fc.array(fc.tuple(near, near), { size: "medium" }),
    fc.constantFrom(...GROUPINGS),
    (positions, grouping) => {
      const pins = pinsAt(positions);
      const groups = [0, 1].flatMap((across) => [0, 1].flatMap((down) => groupsIn(pins, grouping, across, down)));
      expect(counted(groups)).toBe(positions.length);
    },
  );
  fc.assert(property, { seed: 7 });
});
