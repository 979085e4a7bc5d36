import sharp from "sharp";
import type { TileAddress } from "../formats/tiles/vector-tile.ts";

export interface Picture {
  type: string;
  bytes: Buffer;
}

/** No tile is larger than this. */
const MAX_TILE_PIXELS = 2048 ** 2;

/** A tile as its part of the picture of an ancestor at `zoom`. */
export async function stretch(ancestor: Picture, zoom: number, { z, x, y }: TileAddress): Promise<Picture> {
  if (zoom === z) return ancestor;
  const image = sharp(ancestor.bytes);
  const { width, height } = await image.metadata();
  const parts = 2 ** (z - zoom);
  const region = {
    left: Math.floor(((x % parts) * width) / parts),
    top: Math.floor(((y % parts) * height) / parts),
    width: Math.max(Math.floor(width / parts), 1),
    height: Math.max(Math.floor(height / parts), 1),
  };
  const stretched = image.extract(region).resize(width, height, { kernel: "cubic", fit: "fill" });
  return { type: "image/webp", bytes: await stretched.webp({ quality: 82, effort: 1 }).toBuffer() };
}

/** A service's answer as a picture, if it is one. SVG is not: it could run a script under our name. */
export async function asPicture(bytes: Buffer): Promise<Picture | undefined> {
  const { format = "" } = await sharp(bytes, { limitInputPixels: MAX_TILE_PIXELS })
    .metadata()
    .catch(() => ({ format: undefined }));
  return ["jpeg", "png", "webp", "gif"].includes(format) ? { type: `image/${format}`, bytes } : undefined;
}

export async function clearTile(): Promise<Picture> {
  const clear = sharp({ create: { width: 256, height: 256, channels: 4, background: "#00000000" } });
  return { type: "image/png", bytes: await clear.png().toBuffer() };
}
