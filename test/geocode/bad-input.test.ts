import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { geocode } from "../../server/geocode/geocode.ts";
import { locateRecord } from "../../server/geocode/locate-record.ts";
import { suggest } from "../../server/geocode/suggest.ts";
import { describeReason } from "../../server/model/town/reasons.ts";
import { answer, door, line, place, ranges, townOf } from "./grid.ts";
import { metresOf } from "./metres.ts";

describe("bad input", () => {
  const town = townOf([
    door("5", "Main St"),
    line(
      "Elm St",
      [
        [0, 0],
        [9, 9],
      ],
      ranges("1", "9", "2", "8"),
    ),
    place("Elm Park", 0, 0),
  ]);

  test.each([
    ["", "no-address"],
    ["\u0000\u0001\ufffd", "no-address"],
    ["5 Main St ".repeat(100_000), "too-long"],
    ["constructor __proto__", "unknown-place"],
  ])("case %# has a reason", (text, reason) => {
    expect(geocode(town, text)).toMatchObject({ status: "unmatched", reason });
  });

  test("an empty reference says so", () => {
    expect(answer([], "5 Main St")).toBe("unmatched: no-reference");
  });

  test("any text gets a described reason, and any pin is a real point", () => {
    const word = fc.constantFrom(
      ..."5 7 Main Elm St & at , - / # ½ Park Northby between and block of N 02101 Apt (".split(" "),
    );
    const text = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.array(word, { maxLength: 14 }).map((words) => words.join(" ")),
    );
    const property = fc.property(text, (address) => {
      const result = geocode(town, address);
      expect(describeReason(result.reason)).not.toBe(result.reason);
      if (result.status === "matched") expect(Math.hypot(...metresOf(result.location))).toBeLessThan(30);
    });
    fc.assert(property, { seed: 3, numRuns: 2000 });
  });
});

describe("a text of a megabyte", () => {
  const town = townOf([door("5", "Main St")]);
  const long = "5 Main St, ".repeat(100_000);

  test.each([[["note"]], [undefined]])("is refused in a record, with the address fields %j", (addressFields) => {
    const { query, geocoding } = locateRecord(town, { note: long }, { addressFields });
    expect([query.length, geocoding.reason]).toEqual([400, "too-long"]);
  });

  test("leaves the record's other fields to be searched, and the result says so", () => {
    const { geocoding } = locateRecord(town, { note: long, where: "5 Main St" });
    expect([geocoding.status, geocoding.evidence.at(-1).note]).toEqual([
      "matched",
      expect.stringMatching(/not searched/),
    ]);
  });

  test("is refused as a start to complete", () => {
    expect(() => suggest(town, long, 5)).toThrow("at most 400 characters");
  });
});
