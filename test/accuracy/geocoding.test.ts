import { join } from "node:path";
import { expect, test } from "vitest";
import { geocode } from "../../server/geocode/geocode.ts";
import { buildGazetteer } from "../../server/geocode/index/gazetteer.ts";
import { readReference } from "../../server/reference/read-reference.ts";
import { metresOf } from "../geocode/metres.ts";
import { folderWith } from "../support/folder.ts";
import { county, doorsOnlyTown, parcelTown, shortenedTown } from "./towns/towns.ts";

const NEAR_METRES = 100;
const WRONG_METRES = 250;

test.each([
  ["a list that cuts names short", shortenedTown, 0.98],
  ["a grid with doors only", doorsOnlyTown, 0.97],
  ["a Brazilian town with parcels for doors", parcelTown, 0.95],
  ["a county's 911 file", county, 0.99],
])("%s", async (_, make, floor) => {
  const { name = "Northby", country, shift: [east, north] = [0, 0], files, queries } = make();
  const [town, folder] = [{ name, country }, folderWith(files)];
  const layers = await readReference(
    Object.keys(files).map((file) => join(folder, file)),
    { town },
  );
  const gazetteer = buildGazetteer({ town, layers });
  const results = queries.map(({ text, truth }) => {
    const { status, location } = geocode(gazetteer, text);
    const pin = status === "matched" && metresOf({ lon: location.lon - east, lat: location.lat - north });
    return { text, truth, pin, metres: pin && truth ? Math.hypot(pin[0] - truth[0], pin[1] - truth[1]) : undefined };
  });
  const present = results.filter(({ truth }) => truth);
  const misplaced = results.filter(({ truth, pin, metres }) => (truth ? metres > WRONG_METRES : pin));
  expect(misplaced.map(({ text }) => text)).toEqual([]);
  expect(present.filter(({ metres }) => metres <= NEAR_METRES).length / present.length).toBeGreaterThanOrEqual(floor);
});
