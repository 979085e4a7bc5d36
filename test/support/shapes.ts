/** A ring that runs anticlockwise, from a corner so many thousandths of a degree into Northby. */
export function ring(x, y, width = 1, height = width) {
  const corners = [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
    [x, y],
  ];
  return corners.map((corner) => at(...corner));
}

export function at(x, y) {
  return [Number((-71.1 + x / 1000).toFixed(7)), Number((42.3 + y / 1000).toFixed(7))];
}

export const polygon = (...coordinates) => ({ type: "Polygon", coordinates });
export const line = (...coordinates) => ({ type: "LineString", coordinates });

/** A GeoJSON file of geometries, by their names. */
export function collectionOf(geometries, properties = () => ({})) {
  const features = Object.entries(geometries).map(([name, geometry], n) => ({
    type: "Feature",
    geometry,
    properties: { name, ...properties(name, n) },
  }));
  return JSON.stringify({ type: "FeatureCollection", features });
}

export const WORKS = {
  Park: polygon(ring(1, 1, 4), ring(2, 2).reverse()),
  Yards: { type: "MultiPolygon", coordinates: [[ring(6, 1)], [ring(12, 1)]] },
  Lane: line(at(1, 6), at(3, 6.5), at(11, 6)),
  Paths: {
    type: "MultiLineString",
    coordinates: [
      [at(14, 1), at(15, 2)],
      [at(16, 1), at(17, 3)],
    ],
  },
  Kiosk: { type: "Point", coordinates: at(18, 5) },
  Nowhere: null,
};
