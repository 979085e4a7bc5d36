import { describe, expect, test } from "vitest";
import { retypeStoredValues } from "../../server/store/layers/typed-values.ts";
import { judgeColumn } from "../../server/values/judge-column.ts";
import { readValue } from "../../server/values/read-value.ts";
import { recordTyper } from "../../server/values/type-record.ts";
import { DATABASES } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { serviceOn } from "../support/service.ts";

const AROUND = { locale: "en-US", isStated: false, zone: "America/New_York", year: 2026 };
const _ = undefined;

/** What each text means among the others. A range is its two ends. */
function meanings(name, texts, locale = AROUND.locale) {
  const field = judgeColumn(name, texts, { ...AROUND, locale });
  return texts.map((text) => {
    const meaning = readValue(text, { ...field, locale: field.locale ?? locale });
    return meaning?.end ? `${meaning.value} ${meaning.end}` : meaning?.value;
  });
}

test.each([
  ["Rent", ["2600", "10500"], [2600, 10500]],
  ["Rent", ["10550", "12125"], [10550, 12125]],
  ["Assessed", ["1250000", "98000", "450500"], [1250000, 98000, 450500]],
  ["Rent", ["$2,241/mo", "From $1,900", "$3,000+", "Call for price"], [2241, 1900, 3000, _]],
  [
    "Rent",
    ["$2,400/mo", "$600/week", "2,500", "950 pcm", "$2,100 a month", "$180/night"],
    [2400, 2600, 2500, 950, 2100, _],
  ],
  ["Rent", ["£300 pw", "£320 pw", "£1,300 pcm"], [300, 320, 300]],
  ["Miete", ["1.250,50 €/Monat", "980,25 €/Monat"], [1250.5, 980.25]],
  ["Price", ["$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$900-$1,100", "$1.2M"], [1, 2, 3, 4, 5, 6, 7, 8, _, _]],
  ["Balance", ["-$1,200.50", "(300.00)", "($5)", "1.5E+3", "１２００"], [-1200.5, -300, -5, 1500, 1200]],
  ["Balance", ["15.00-", "$-7.50", "$3-"], [-15, -7.5, -3]],
  ["Share", ["12.5", "#DIV/0!", "Err:502", "7"], [12.5, _, _, 7]],
  ["Bedrooms", ["Studio", "2", "3 bd", "Two", "Studio"], [0, 2, 3, 2, 0]],
  ["Size", ["900 sq ft", "1,250 sf", "85 m²"], [900, 1250, 85]],
  ["Share", ["12.5%", "7%"], [12.5, 7]],
  ["Kind", ["Studio", "Gallery"], [_, _]],
  ["Business", ["Studio 54", "7-Eleven", "$5 Pizza"], [_, _, _]],
  ["Shop", ["Shop 1", "Pier 4", "3 Amigos", "7 Day Store"], [_, _, _, _]],
  ["Where", ["12 Mill Rd", "7 Quay St"], [_, _]],
  ["Postal", ["10025", "90210"], [_, _]],
  ["Contact", ["6175550123", "6175550188"], [_, _]],
  ["Account", ["104233", "98127"], [_, _]],
  ["When", ["7/16/58", "3/2/19", "5-Mar-35"], ["1958-07-16", "2019-03-02", "2035-03-05"]],
  ["Born", ["7/16/45", "3/2/19"], ["1945-07-16", "2019-03-02"]],
  ["When", ["16/7/58", "3/2/19"], ["1958-07-16", "2019-02-03"]],
  ["When", ["2024-03-01", "45353"], ["2024-03-01", "2024-03-02"]],
  ["IssueDate", ["45352", "45353.75"], ["2024-03-01", "2024-03-02T18:00:00"]],
  ["Date", ["20270302", "20271231"], ["2027-03-02", "2027-12-31"]],
  ["Salary", ["45352", "51230"], [45352, 51230]],
  ["When", ["2027-03-02T00:30:00Z", "2027-07-02 09:15:20.5+02"], ["2027-03-01T19:30:00", "2027-07-02T03:15:20"]],
  ["When", ["2027-03-02T00:00:00Z", "2027-03-03T00:00:00.000Z"], ["2027-03-02T00:00:00", "2027-03-03T00:00:00"]],
  [
    "When",
    ["03/02/2027 04:05:06 PM", "3/2/27 9:30", "3/2/2027"],
    ["2027-03-02T16:05:06", "2027-03-02T09:30:00", "2027-03-02"],
  ],
  ["When", ["Nov 28 - Jan 9, 2027", "March 3-5, 2027"], ["2026-11-28 2027-01-09", "2027-03-03 2027-03-05"]],
  ["When", ["3–5 March 2027", "1/2/2027 to 1/5/2027"], ["2027-03-03 2027-03-05", "2027-01-02 2027-01-05"]],
  ["When", ["2027-01-02/2027-01-05", "2027-01-02 - 2027-01-05"], ["2027-01-02 2027-01-05", "2027-01-02 2027-01-05"]],
  ["When", ["March 7, 2027, 5-7 pm"], ["2027-03-07T17:00:00 2027-03-07T19:00:00"]],
  ["When", ["March 7, 2027 10 pm - 1 am"], ["2027-03-07T22:00:00 2027-03-08T01:00:00"]],
  ["When", ["Mar 7, 2027 9 am - Mar 8, 2027 5 pm"], ["2027-03-07T09:00:00 2027-03-08T17:00:00"]],
  ["Hours", ["5-7 pm", "18:30", "9 am to noon"], ["17:00:00 19:00:00", "18:30:00", "09:00:00 12:00:00"]],
  ["Lot", ["13-24", "1-2-3", "12-30"], [_, _, _]],
])("%s: %j", (name, texts, expected) => {
  expect(meanings(name, texts)).toEqual(expected);
});

test("`extract --typed` judges by the column", () => {
  const records = [
    { zip: "1234", rent: "2600", when: "15/03/2024", hours: "5-7 pm", tel: "(617) 555-0123" },
    { zip: "90210", rent: "10500", when: "03/04/2024" },
  ];
  expect(records.map(recordTyper(records)).map(({ typed }) => typed)).toEqual([
    { rent: "2600", when: "2024-03-15", hours: "17:00/19:00", tel: "+16175550123" },
    { rent: "10500", when: "2024-04-03" },
  ]);
});

describe.each(DATABASES)("on $kind", ({ kind, skip }) => {
  if (skip) return test.skip("needs PostgreSQL");
  const service = serviceOn(kind);
  const rows = [
    ["10500", "Studio", "Nov 28 - Jan 9, 2027", "5-7 pm"],
    ["$2,241/mo", "2", "7/16/58", "9 am"],
    ["$600/week", "3 bd", "2027-03-02T00:30:00Z", "18:30"],
    ["2700", "1", "3/2/19", "noon"],
    ["$180/night", "1", "45352", "10 am"],
  ].map(([Rent, Bedrooms, When, Hours], n) => ({
    name: `N${"abcde"[n]}`,
    address: `${n + 1} Mill Rd`,
    Rent,
    Bedrooms,
    When,
    Hours,
  }));
  const names = async (query) =>
    (await service.api.get(`/api/layers/homes/features?${query}`)).features
      .map(({ record }) => record.name[1])
      .join("");

  test("filters, sorting, exports and statistics read each value alike, also after an upgrade", async () => {
    const { report } = await importInto(service, "homes", rows);
    expect(report.warnings).toEqual([expect.stringContaining('1 value of "Rent", such as "$180/night"')]);
    const { db } = service.context;
    await db.script("truncate typed_values; insert into settings values ('untypedValues', 'true')");
    await retypeStoredValues(db, expect.fail);

    const { features } = await service.api.get("/layers/homes.geojson");
    const exported = features.map(({ properties }) => properties).sort((a, b) => a.name.localeCompare(b.name));
    expect(exported.map((one) => [one.Rent_value, one.Bedrooms_value])).toEqual([
      [10500, 0],
      [2241, 2],
      [2600, 3],
      [2700, 1],
      [null, 1],
    ]);
    expect(exported[0]).toMatchObject({
      When_end: "2027-01-09T00:00:00",
      Hours_value: "17:00:00",
      Hours_end: "19:00:00",
    });
    const queries = [
      "sort=Rent",
      "sort=When",
      "sort=Hours",
      "where=Rent>=2600&sort=name",
      "where=Bedrooms<1",
      "where=When_value=2027-03-01",
      "where=When_end>2027-01-01",
      "where=Hours>5pm",
    ];
    expect(await Promise.all(queries.map(names))).toEqual(["bcdae", "bdeac", "bedac", "acd", "a", "c", "a", "c"]);
    const { figures } = await service.api.get("/api/statistics/homes.json?field=Rent&minCount=1&keepOutliers=true");
    expect(figures.find(({ row }) => row === "all")).toMatchObject({ count: 4, median: 2650 });
    await expect(service.api.get("/api/statistics/homes.json?field=address")).rejects.toThrow("is a number");
  });
});
