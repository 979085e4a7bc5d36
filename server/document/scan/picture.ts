import sharp, { type Sharp } from "sharp";

export interface Raster {
  data: Uint8Array;
  width: number;
  height: number;
  channels: 1 | 2 | 3 | 4;
}

export function pictureOf({ data, width, height, channels }: Raster): Sharp {
  const picture = sharp(data, { raw: { width, height, channels } });
  return channels === 1 ? picture.toColourspace("b-w") : picture;
}

export async function rasterOf(picture: Sharp): Promise<Raster> {
  const { data, info } = await picture.raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height, channels: info.channels };
}

/** Undoes a clockwise slant about the middle, and keeps the size. */
export async function straighten(raster: Raster, slantDegrees: number): Promise<Raster> {
  if (!slantDegrees) return raster;
  const { width, height } = raster;
  const turned = await rasterOf(pictureOf(raster).rotate(-slantDegrees, { background: "white" }));
  const corner = { left: (turned.width - width) >> 1, top: (turned.height - height) >> 1 };
  return rasterOf(pictureOf(turned).extract({ ...corner, width, height }));
}
