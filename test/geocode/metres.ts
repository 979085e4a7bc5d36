// Towns here are drawn in metres east and north of one corner.
const [WEST, SOUTH] = [-71.1, 42.3];
const METRES_PER_DEGREE = [82_460, 111_080];

export const at = (x, y) => [WEST + x / METRES_PER_DEGREE[0], SOUTH + y / METRES_PER_DEGREE[1]];
export const metresOf = ({ lon, lat }) =>
  [Math.round((lon - WEST) * METRES_PER_DEGREE[0]), Math.round((lat - SOUTH) * METRES_PER_DEGREE[1])].map(
    (metres) => metres + 0,
  );
