import fc from "fast-check";
import { expect, test } from "vitest";
import { findChanges } from "../../server/ingest/publish/find-changes.ts";
import { keyHashOf } from "../../server/ingest/publish/identity.ts";
import { keyRanges } from "../../server/store/runs/staged-records.ts";

const rule = { fields: ["name"], withQuery: false, volatile: [] };
const geocoding = { status: "unmatched", reason: "empty", score: 0, evidence: [] };
const how = { source: { name: "shops", keyEpoch: 0 }, volatile: [], missesOf: () => 1 };
const staged = (records) =>
  records.map((record, id) => ({ id, record, query: "", geocoding, keyHash: keyHashOf(record, "", rule) }));
const published = (records) =>
  findChanges(staged(records), [], how).map(({ shown, version }) => ({ ...shown, id: version.featureId, gone: false }));
const byId = (features) => Object.fromEntries(features.map(({ id, record }) => [id, record]));

const records = fc.array(
  fc.record({ name: fc.constantFrom("A", "a ", "B", "C"), door: fc.constantFrom("1", "2", "3") }),
);
const withSubset = records.chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all)));

test("ids do not depend on the order of the list, and every distinct record has its own", () => {
  const property = fc.property(records, (all) => {
    const features = byId(published(all));
    expect(byId(published(all.toReversed()))).toEqual(features);
    expect(Object.keys(features)).toHaveLength(new Set(all.map((record) => JSON.stringify(record))).size);
  });
  fc.assert(property, { seed: 1 });
});

test("records that stay make no version, whichever of their namesakes leave", () => {
  const property = fc.property(withSubset, ([all, some]) => {
    expect(findChanges(staged(some), published(all), how).filter((outcome) => outcome.version)).toEqual([]);
  });
  fc.assert(property, { seed: 2 });
});

test("namesakes that both change keep their own ids", () => {
  const branches = (hours) =>
    ["1 Mill Rd", "9 Quay St"].map((address, n) => ({ name: "Chain", hours: hours[n], address }));
  const before = published(branches(["9-5", "8-4"]));
  const after = findChanges(staged(branches(["7-3", "9-6"])), before, how);
  expect(
    after.map(({ shown, version }) => [version.change, shown.record.address, byId(before)[version.featureId].address]),
  ).toEqual([
    ["changed", "1 Mill Rd", "1 Mill Rd"],
    ["changed", "9 Quay St", "9 Quay St"],
  ]);
});

test("an id is a fixed function of the source and the key", () => {
  expect(published([{ name: "Mill Pharmacy" }])[0].id).toMatchInlineSnapshot(`"baa46b8932a596ceb3b6"`);
});

test("every key lies in exactly one range", () => {
  const property = fc.property(fc.nat(300_000), fc.stringMatching(/^[0-9a-f]{20}$/), (rows, key) => {
    expect(keyRanges(rows).filter(([from, to]) => key >= from && key < to)).toHaveLength(1);
  });
  fc.assert(property, { seed: 3 });
});
