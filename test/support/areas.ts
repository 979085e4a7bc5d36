/** GeoJSON of named strips across Northby, each from one longitude to another. */
export function areasOf(strips, property = "name") {
  const features = Object.entries(strips).map(([name, [west, east]]) => ({
    type: "Feature",
    properties: { [property]: name },
    geometry: {
      type: "Polygon",
      coordinates: [
        [
          [west, 42.29],
          [east, 42.29],
          [east, 42.32],
          [west, 42.32],
          [west, 42.29],
        ],
      ],
    },
  }));
  return JSON.stringify({ type: "FeatureCollection", features });
}
