import sharp from "sharp";
import { expect, test } from "vitest";
import { readAnyPage } from "../../server/document/read-document.ts";
import { mapPdf } from "../../server/formats/print/map-pdf.ts";
import { scaleBarOf } from "../../server/formats/print/scale-bar.ts";
import { printedMap } from "../../server/model/layer/printed-map.ts";

const picture = await sharp({ create: { width: 40, height: 30, channels: 3, background: "green" } })
  .jpeg()
  .toBuffer();
const PAGE = {
  ...{ format: "pdf", paper: "A4", isLandscape: false, metresPerPoint: 5, unit: "m" },
  ...{ title: "Cafés of Łódź", subtitle: "4 Mar 2027", credits: "Imagery: The Survey" },
  legend: Array.from({ length: 30 }, (_, n) => ({ label: `Kind ${n} of the thirty`, colours: ["#ffd43b"] })),
};
const printed = (more) => mapPdf(printedMap.parse({ ...PAGE, ...more }), picture);

test.each([
  [5, "m", 500, "m", 100],
  [20, "m", 2, "km", 100],
  [3.048, "ft", 1000, "ft", 100],
  [16.09344, "ft", 1, "mi", 100],
])("at %d metres a point, the bar in %s is %d %s", (metresPerPoint, unit, distance, shown, points) => {
  expect(scaleBarOf({ metresPerPoint, unit })).toEqual({ distance, unit: shown, points: expect.closeTo(points) });
});

test("the page has every part, and the table every row, over as many pages as it takes", async () => {
  const rows = Array.from({ length: 120 }, (_, n) => [
    String(n + 1),
    `Shop ${n + 1}`,
    "A long note that wraps. ".repeat(n % 9),
  ]);
  const { sheets } = await readAnyPage(
    "map.pdf",
    await printed({ table: { title: "Shops", columns: ["No.", "Name", "Note"], rows } }),
  );
  const [first, ...rest] = sheets.map(({ words }) => words.map(({ text }) => text).join(" "));
  expect(sheets[0]).toMatchObject({ width: 595.28, height: 841.89 });
  for (const text of [PAGE.title, PAGE.subtitle, PAGE.credits, "Kind 29 of the thirty", "500 m", "1:14,200"])
    expect(first).toContain(text);
  expect(rest.join(" ").match(/Shop \d+/g)).toEqual(rows.map(([, name]) => name));
  expect(rest.map((text) => text.includes("No. Name Note"))).toEqual([true, true, true, true]);
});

test("a legend that cannot fit is refused, not cut short", async () => {
  await expect(printed({ legend: Array(200).fill({ label: "Kind" }) })).rejects.toThrow(
    /no room on the page for the legend/,
  );
});
