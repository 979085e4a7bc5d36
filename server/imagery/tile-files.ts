import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { TileAddress } from "../formats/tiles/vector-tile.ts";
import { codeOf } from "../model/errors.ts";
import type { Picture } from "./stretch.ts";

export const TILE_SIDE = 512;

export function tilePath(folder: string, { z, x, y }: TileAddress): string {
  return join(folder, `${z}/${x}/${y}.webp`);
}

/** Nothing where the orthophoto has no picture. */
export async function readTile(folder: string, tile: TileAddress): Promise<Picture | undefined> {
  try {
    return { type: "image/webp", bytes: await readFile(tilePath(folder, tile)) };
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}
