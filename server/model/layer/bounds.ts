export function overlap(a: Bounds, b: Bounds): boolean {
  return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}

export function union(boxes: Bounds[]): Bounds {
  const side = (at: number): number[] => boxes.map((box) => box[at] as number);
  return [Math.min(...side(0)), Math.min(...side(1)), Math.max(...side(2)), Math.max(...side(3))];
}

export type Bounds = [west: number, south: number, east: number, north: number];
