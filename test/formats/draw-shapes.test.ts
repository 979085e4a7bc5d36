import { booleanPointInPolygon } from "@turf/boolean-point-in-polygon";
import fc from "fast-check";
import { expect, test } from "vitest";
import { drawShapes, MAX_TILE_SHAPES } from "../../server/formats/tiles/draw-shapes.ts";
import { EXTENT } from "../../server/formats/tiles/vector-tile.ts";

const TILE = { z: 10, x: 1, y: 1 };

/** A shape of paths in the units of `TILE`. A polygon's first path is its outline. */
function shapeOf(isPolygon, paths, row = 0) {
  const world = paths.map((path) => path.map((corner) => corner.map((units) => (units / EXTENT + 1) / 2 ** TILE.z)));
  const [xs, ys] = [0, 1].map((axis) => world.flat().map((corner) => corner[axis]));
  const box = { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
  return { row, isPolygon, ...box, paths: world.map((path, at) => ({ xy: path.flat(), isHole: isPolygon && at > 0 })) };
}

const box = (x, y, width, height = width) => [
  [x, y],
  [x, y + height],
  [x + width, y + height],
  [x + width, y],
  [x, y],
];
const draw = (shapes, tile = TILE) => drawShapes(shapes, new Uint8Array(shapes.length).fill(1), tile);
const areaOf = (ring) =>
  ring.reduce((sum, [x, y], at) => sum + (ring.at(at - 1)[0] * y - x * ring.at(at - 1)[1]) / 2, 0);

test.each([
  ["a polygon with a hole", [box(100, 100, 400), box(200, 200, 100)], [160_000, -10_000]],
  ["one that covers the tile", [box(-9000, -9000, 20_000)], [4224 ** 2]],
  ["one whose hole covers none of it", [box(-9000, 0, 9100, 100), box(-8000, 10, 50)], [16_400]],
  ["a speck", [box(100, 100, 0.01)], [24 ** 2]],
  ["a sliver", [box(100, 100, 500, 0.01)], [250]],
  [
    "one that bends around the tile",
    [
      [
        [-900, -900],
        [-900, 5000],
        [-500, 5000],
        [-500, -500],
        [5000, -500],
        [5000, -900],
        [-900, -900],
      ],
    ],
    [],
  ],
])("%s", (_, rings, areas) => {
  expect(draw([shapeOf(true, rings)]).flatMap(({ geometry }) => geometry.map(areaOf))).toEqual(areas);
});

test("a line is simplified from afar, and one too short to see is still drawn", () => {
  const wavy = Array.from({ length: 1000 }, (_, n) => [n, 100 + (n % 2)]);
  const [long, short] = draw([
    shapeOf(false, [wavy]),
    shapeOf(
      false,
      [
        [
          [5, 5],
          [5.01, 5],
        ],
      ],
      1,
    ),
  ]);
  expect([long.geometry[0].length, short.geometry[0].length]).toEqual([2, 2]);
  expect(draw([shapeOf(false, [wavy])], { z: 18, x: 256, y: 262 })[0].geometry[0].length).toBeGreaterThan(15);
});

test("a crowd of small shapes is joined, and each is counted once", () => {
  const lots = Array.from({ length: 200 * 200 }, (_, n) =>
    shapeOf(true, [box((n % 200) * 10, Math.floor(n / 200) * 10, 9)], n),
  );
  const drawn = draw([...lots, shapeOf(true, [box(3000, 3000, 500)], lots.length)]);
  expect(drawn.length).toBeLessThan(MAX_TILE_SHAPES);
  expect(drawn.flatMap(({ rows }) => rows).sort((a, b) => a - b)).toEqual([...Array(lots.length + 1).keys()]);
  expect(areaOf(drawn.at(-1).geometry[0])).toBe(500 ** 2);
});

test("whatever is well inside a polygon is inside what is drawn of it", () => {
  const reaches = fc.array(fc.integer({ min: 300, max: 9000 }), { minLength: 8, maxLength: 40 });
  const units = fc.integer({ min: 0, max: EXTENT });
  const property = fc.property(reaches, units, units, (star, x, y) => {
    const ring = star.map((reach, at) => {
      const angle = (2 * Math.PI * at) / star.length;
      return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    });
    const [[drawn]] = draw([shapeOf(true, [[...ring, ring[0]]])]).map(({ geometry }) => geometry);
    return areaOf(drawn) > 0 && booleanPointInPolygon([x, y], { type: "Polygon", coordinates: [[...drawn, drawn[0]]] });
  });
  fc.assert(property, { seed: 1 });
});
