export type Grouping = (typeof GROUPINGS)[number];

/** `pins` clusters only where there are too many to draw. `heat` keeps a fine grid, for a heat map to smooth. */
export const GROUPINGS = ["pins", "clusters", "heat"] as const;

/** Past this zoom a map stretches tiles, which there place a pin to a few centimetres. */
export const MAX_TILE_ZOOM = 18;
