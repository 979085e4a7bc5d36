import { readFileSync, symlinkSync } from "node:fs";
import { join, posix, win32 } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { placesOfBrowsers } from "../../server/crawl/find-chromium.ts";
import { openFile, placeOf, withGdal } from "../../server/formats/gdal.ts";
import { expandWildcards, storableName } from "../../server/lib/file-names.ts";
import { packageFile } from "../../server/lib/files.ts";
import { decodingStream } from "../../server/page/decode.ts";
import { folderWith } from "../support/folder.ts";

test.each([
  ["C:\\Users\\José\\My maps\\streets.shp", "C:\\Users\\José\\My maps", "/input/streets.shp"],
  ["D:/gis\\lots.gpkg", "D:\\gis", "/input/lots.gpkg"],
  ["E:\\photo.tif", "E:\\", "/input/photo.tif"],
  ["\\\\files\\gis\\2026\\town.gdb\\", "\\\\files\\gis\\2026", "/input/town.gdb"],
  ["\\\\files\\gis\\lots.shp", "\\\\files\\gis\\", "/input/lots.shp"],
])("GDAL is given %s", (file, folder, inside) => {
  expect(placeOf(file, win32)).toEqual({ folder, inside });
});

test("GDAL opens a file in a folder that is a link", async () => {
  const link = join(folderWith(), "link");
  symlinkSync(folderWith({ "a.geojson": { type: "Point", coordinates: [1, 2] } }), link, "junction");
  expect((await withGdal((gdal) => openFile(gdal, join(link, "a.geojson")))).info.layers).toHaveLength(1);
});

test.each([
  ["permits 9:30.csv", "permits 9_30.csv"],
  ["what?.xlsx", "what_.xlsx"],
  ["AUX.shp", "AUX_.shp"],
  ["con", "con_"],
  ["contracts.csv", "contracts.csv"],
  ["etc.", "etc_"],
])("%s is kept on Windows as %s", (name, stored) => {
  expect([storableName(name, win32), storableName(name, posix)]).toEqual([stored, name]);
});

test.each([
  ["C:\\gis\\streets.*", ["C:\\gis\\Streets.dbf", "C:\\gis\\Streets.shp"]],
  ["*(1).csv", ["lots (1).csv"]],
  ["*.tif", ["*.tif"]],
  ["*", ["*"]],
  ["0 3 * * *", ["0 3 * * *"]],
])("on Windows, %s stands for %j", (word, words) => {
  const list = () => ["Streets.shp", "Streets.dbf", "streets_old.shp", "lots (1).csv"];
  expect([expandWildcards([word], win32, list), expandWildcards([word], posix, list)]).toEqual([words, [word]]);
});

test("Edge and Chrome are looked for where Windows installs them", () => {
  const env = { "ProgramFiles(x86)": "C:\\Program Files (x86)", LOCALAPPDATA: "C:\\Users\\a\\AppData\\Local" };
  expect(placesOfBrowsers("win32", env)).toEqual(
    expect.arrayContaining([
      "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
      "C:\\Users\\a\\AppData\\Local\\Google\\Chrome\\Application\\chrome.exe",
    ]),
  );
});

test.each(["utf16le", "utf8"])("standard input in %s with a mark is read, a byte at a time", async (encoding) => {
  const bytes = [...Buffer.from("\uFEFF12 São João\r\n", encoding)].map((byte) => Buffer.of(byte));
  expect(await text(Readable.from(bytes).pipe(decodingStream()))).toBe("12 São João\r\n");
});

test.each(["win32-x64", "linux-arm64"])("the lock file has every native package for %s", (platform) => {
  const names = Object.keys(JSON.parse(readFileSync(packageFile("package-lock.json"), "utf8")).packages);
  // On Windows, sharp has its library inside it.
  const stems = names.flatMap((name) => /^(?!.*libvips)(.*)linux-x64/.exec(name)?.[1] ?? []);
  expect(stems.length).toBeGreaterThan(0);
  expect(stems.filter((stem) => !names.some((name) => name.startsWith(stem + platform)))).toEqual([]);
});
