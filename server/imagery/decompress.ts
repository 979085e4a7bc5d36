import { type FileHandle, open } from "node:fs/promises";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { type Gdal, INPUT_FOLDER } from "../formats/gdal.ts";
import { messageOf, UsageError } from "../model/errors.ts";
import { decodeText } from "../page/decode.ts";
import { convert, damaged, type Raster } from "./raster.ts";

const COMPRESSION_TAG = 259;
const UNCOMPRESSED = 1;
/** The compressions that our GDAL is built without. sharp reads the first two. */
const JPEG_AND_WEBP = [7, 50_001];
const UNREAD: Record<number, string> = {
  34712: "JPEG 2000",
  34887: "LERC",
  34925: "LZMA",
  50000: "ZSTD",
  50002: "JPEG XL",
};

/**
 * A file as GDAL can read it. For a JPEG-compressed one, sharp writes the pixels out beside it, and GDAL still reads
 * the place, the mask and the no-data value from the original, once that no longer admits to its compression.
 * So this spoils the original, which must be a copy.
 */
export async function decompressed(gdal: Gdal, file: Raster, index: number): Promise<Raster> {
  const handle = await open(file.path, "r+");
  try {
    const compression = await findCompression(handle);
    if (!compression) throw damaged(file);
    const unread = UNREAD[compression.value];
    if (unread) throw new UsageError(`${file.name} is compressed with ${unread}. Export it with DEFLATE, LZW or JPEG.`);
    if (!JPEG_AND_WEBP.includes(compression.value)) return file;
    const pixels = `${index}.pixels`;
    await sharp(file.path, { limitInputPixels: false, unlimited: true, ignoreIcc: true, failOn: "error" })
      .tiff({ compression: "deflate", tile: true, bigtiff: true })
      .toFile(join(dirname(file.path), pixels))
      .catch((error) => {
        throw /space/i.test(messageOf(error)) ? error : damaged(file);
      });
    await compression.set(UNCOMPRESSED);
    const view = await convert(gdal, "gdal_translate", file, ["-of", "VRT"], `decompressed${index}`);
    const { FS } = gdal.Module;
    const bandSource = /<SourceFilename[^>]*>[^<]*(?=<\/SourceFilename>\s*<SourceBand>\d)/g;
    const xml = decodeText(Buffer.from(FS.readFile(view.path)));
    FS.writeFile(view.path, Buffer.from(xml.replace(bandSource, `<SourceFilename>${INPUT_FOLDER}/${pixels}`)));
    return view;
  } finally {
    await handle.close();
  }
}

interface Field {
  value: number;
  set(value: number): Promise<unknown>;
}

/** Reads the first directory of a TIFF or a BigTIFF. Nothing, if the file is neither. */
async function findCompression(handle: FileHandle): Promise<Field | undefined> {
  const read = async (position: number, length: number): Promise<DataView> =>
    new DataView((await handle.read(new Uint8Array(length), 0, length, position)).buffer.buffer);
  const header = await read(0, 16);
  const little = header.getUint8(0) === "I".charCodeAt(0);
  const version = header.getUint16(2, little);
  if (version !== 42 && version !== 43) return undefined;
  const isBig = version === 43;
  const start = isBig ? Number(header.getBigUint64(8, little)) + 8 : header.getUint32(4, little) + 2;
  if (!Number.isSafeInteger(start)) return undefined;
  const [entryBytes, valueAt] = isBig ? [20, 12] : [12, 8];
  // Entries are in the order of their tags, and only five can come before this one.
  const entries = await read(start, entryBytes * 6);
  for (let at = 0; at < entries.byteLength; at += entryBytes) {
    if (entries.getUint16(at, little) !== COMPRESSION_TAG) continue;
    return {
      value: entries.getUint16(at + valueAt, little),
      set: (value) => handle.write(Uint8Array.from(little ? [value, 0] : [0, value]), 0, 2, start + at + valueAt),
    };
  }
  return { value: UNCOMPRESSED, set: async () => {} };
}
