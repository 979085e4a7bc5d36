import { maxBy } from "../../lib/collections.ts";
import type { Raster } from "./picture.ts";

const INK = 128;
const MAX_SLANT_DEGREES = 8;
/** Each search looks about the best angle of the one before. */
const STEPS_DEGREES = [0.5, 0.1, 0.02];
const MAX_SAMPLES = 60_000;

/** The clockwise slant at which the ink falls most sharply into lines. */
export function findSlant({ data, width, height }: Raster): number {
  const edges: number[] = [];
  for (let at = 0; at < data.length - width; at += 3) {
    if ((data[at] as number) < INK && (data[at + width] as number) >= INK) edges.push(at);
  }
  const samples = edges.filter((_, n) => n % Math.ceil(edges.length / MAX_SAMPLES) === 0);
  function sharpnessAt(degrees: number): number {
    const slope = Math.tan((degrees * Math.PI) / 180);
    const rows = new Uint32Array(height + 2 * width);
    for (const at of samples) (rows[Math.round(Math.floor(at / width) - (at % width) * slope) + width] as number)++;
    return rows.reduce((sum, count) => sum + count * count, 0);
  }
  let [degrees, reach] = [0, MAX_SLANT_DEGREES];
  for (const step of STEPS_DEGREES) {
    // The middle comes first, so that a blank sheet stays as it is.
    const angles = Array.from(
      { length: (2 * reach) / step + 1 },
      (_, n) => degrees + step * Math.ceil(n / 2) * (-1) ** n,
    );
    [degrees, reach] = [maxBy(angles, sharpnessAt) as number, step];
  }
  return Math.round(degrees * 100) / 100;
}
