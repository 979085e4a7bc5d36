import type { Shade } from "../reading.ts";
import { pictureOf, type Raster, rasterOf } from "./picture.ts";

/** In pixels: the side of the squares in which the background is measured. */
const BLOCK = 4;
/** In blocks: marks up to twice this wide are ink, and wider ones are background. */
const REACH = 2;
/** A background darker than this has its text in white. */
const DARK = 100;
const DARK_BLOCK = 8;
const DARK_WINDOW = 7;
/** A stripe is darker than the paper by this share, and this many blocks wide. */
const MIN_SHADE = 0.05;
const MIN_SHADE_BLOCKS = 100;
const SHADE_COLOUR = 0xcccccc;

/** A grey picture as black on white, whatever stripes, dark bands or uneven light it had. Shades are in pixels. */
export async function withoutBackground(grey: Raster): Promise<{ clean: Raster; shades: Shade[] }> {
  const { width, height } = grey;
  const data = await withDarkBandsInverted(grey);
  const [across, down] = [Math.ceil(width / BLOCK), Math.ceil(height / BLOCK)];
  const lightest = new Uint8Array(across * down);
  for (let y = 0; y < height; y++) {
    for (let x = 0, row = Math.floor(y / BLOCK) * across; x < width; x++) {
      const block = row + Math.floor(x / BLOCK);
      lightest[block] = Math.max(lightest[block] as number, data[y * width + x] as number);
    }
  }
  const spread = (blocks: Uint8Array, pick: Pick): Uint8Array => filtered(filtered(blocks, 1, pick), across, pick);
  const background = spread(spread(lightest, Math.max), Math.min);
  // A stripe's edge falls inside a square. Against the darker side it turns white, and against the lighter it would be ink.
  const darker = spread(background, Math.min);
  for (let y = 0; y < height; y++) {
    for (let x = 0, row = Math.floor(y / BLOCK) * across; x < width; x++) {
      const paper = Math.max(darker[row + Math.floor(x / BLOCK)] as number, DARK);
      data[y * width + x] = Math.min(255, ((data[y * width + x] as number) * 255) / paper);
    }
  }
  return { clean: { ...grey, data }, shades: stripesOf(background, across) };
}

type Pick = (a: number, b: number) => number;

function filtered(blocks: Uint8Array, step: number, pick: Pick): Uint8Array {
  return blocks.map((own, at) => {
    let value = own;
    for (let n = -REACH; n <= REACH; n++) value = pick(value, blocks[at + n * step] ?? own);
    return value;
  });
}

async function withDarkBandsInverted(grey: Raster): Promise<Uint8Array> {
  const { width, height } = grey;
  const size = { width: Math.ceil(width / DARK_BLOCK), height: Math.ceil(height / DARK_BLOCK) };
  const small = await rasterOf(pictureOf(grey).resize({ ...size, fit: "fill" }));
  const around = await rasterOf(pictureOf(small).median(DARK_WINDOW));
  const data = Uint8Array.from(grey.data);
  for (const [block, value] of around.data.entries()) {
    if (value >= DARK) continue;
    const [left, top] = [(block % size.width) * DARK_BLOCK, Math.floor(block / size.width) * DARK_BLOCK];
    for (let y = top; y < Math.min(top + DARK_BLOCK, height); y++) {
      for (let x = left; x < Math.min(left + DARK_BLOCK, width); x++)
        data[y * width + x] = 255 - (data[y * width + x] as number);
    }
  }
  return data;
}

function stripesOf(background: Uint8Array, across: number): Shade[] {
  const paper = background.toSorted()[Math.floor(background.length * 0.9)] as number;
  const shades: Shade[] = [];
  for (let row = 0; row * across < background.length; row++) {
    const isShaded = background
      .subarray(row * across, (row + 1) * across)
      .map((value) => +(value < paper * (1 - MIN_SHADE)));
    if (isShaded.reduce((sum, one) => sum + one, 0) < MIN_SHADE_BLOCKS) continue;
    const last = shades.at(-1);
    const [left, right] = [isShaded.indexOf(1) * BLOCK, isShaded.lastIndexOf(1) * BLOCK];
    if (last?.bottom === row * BLOCK)
      Object.assign(last, {
        bottom: last.bottom + BLOCK,
        left: Math.min(left, last.left),
        right: Math.max(right, last.right),
      });
    else shades.push({ left, right, top: row * BLOCK, bottom: (row + 1) * BLOCK, colour: SHADE_COLOUR });
  }
  return shades;
}
