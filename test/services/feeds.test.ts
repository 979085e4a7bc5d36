import { expect, test } from "vitest";
import { readSavedReply } from "../../server/app/links/read-saved-reply.ts";
import { Page } from "../../server/page/page.ts";
import { filesLinkedFrom } from "../../server/services/file-links.ts";
import { openLink } from "../../server/services/read-link.ts";

const read = async (text) => (await readSavedReply(new Page("reply", text, "text")))?.records;
const calendar = (...events) =>
  ["BEGIN:VCALENDAR", ...events.flatMap((lines) => ["BEGIN:VEVENT", ...lines, "END:VEVENT"]), "END:VCALENDAR"].join(
    "\r\n",
  );
const dayIn = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
const stamp = (days, time = "T120000Z") => dayIn(days).replaceAll("-", "") + time;

test.each([
  [["DTSTART;TZID=America/New_York:20270704T193000"], { start: "2027-07-04T19:30:00-04:00" }],
  [["DTSTART:20270704T233000Z", "DURATION:PT1H"], { start: "2027-07-04T23:30:00Z", end: "2027-07-05T00:30:00Z" }],
  [["DTSTART:20270704T193000"], { start: "2027-07-04T19:30:00" }],
  [["DTSTART;VALUE=DATE:20270704", "DTEND;VALUE=DATE:20270706"], { start: "2027-07-04", end: "2027-07-05" }],
  [
    ["DTSTART:20270704T193000", "LOCATION:12 Mill R", " d\\, Northby", "STATUS:CANCELLED"],
    { location: "12 Mill Rd, Northby", status: "cancelled" },
  ],
  [
    ["DTSTART:20270704T193000", "GEO:42.3;-71.1", "DESCRIPTION:<p>Tea &amp\\; cake</p>"],
    { point_lon: "-71.1000000", description: "Tea & cake" },
  ],
])("an event with %j", async (lines, expected) => {
  expect(await read(calendar(["UID:1", "SUMMARY:Fair", ...lines]))).toMatchObject([{ title: "Fair", ...expected }]);
});

test("a series is listed within its window, with its exceptions", async () => {
  const series = [
    "UID:1",
    "SUMMARY:Board",
    `DTSTART:${stamp(-200)}`,
    "RRULE:FREQ=DAILY;INTERVAL=100",
    `EXDATE:${stamp(100)}`,
  ];
  const moved = ["UID:1", "SUMMARY:Board, moved", `RECURRENCE-ID:${stamp(200)}`, `DTSTART:${stamp(201)}`];
  const over = ["UID:2", "SUMMARY:Old", `DTSTART:${stamp(-900)}`, "RRULE:FREQ=DAILY;COUNT=3"];
  const records = await read(calendar(series, moved, over));
  expect(records.map(({ title, start, occurrence }) => [title, start.slice(0, 10), occurrence.slice(0, 10)])).toEqual([
    ["Board", dayIn(0), dayIn(0)],
    ["Board, moved", dayIn(201), dayIn(200)],
    ["Board", dayIn(300), dayIn(300)],
    ["Old", dayIn(-898), dayIn(-898)],
  ]);
});

test.each([
  ["<georss:point>42.3 -71.1</georss:point>"],
  ["<geo:lat>42.3</geo:lat><geo:long>-71.1</geo:long>"],
  ["<georss:where><gml:Point><gml:pos>42.3 -71.1</gml:pos></gml:Point></georss:where>"],
])("a feed's item with %s", async (position) => {
  const own = "<guid>7</guid><pubDate>Tue, 02 Mar 2027 09:00:00 -0500</pubDate><cal:Location>12 Mill Rd</cal:Location>";
  const item = `<title>Q &amp; A</title><description><![CDATA[<p>Open <b>late</b></p><script>x()</script>]]></description>${own}${position}`;
  expect(await read(`<rss><channel><title>News</title><item>${item}</item></channel></rss>`)).toEqual([
    {
      title: "Q & A",
      description: "Open late",
      id: "7",
      published: "2027-03-02T09:00:00-05:00",
      Location: "12 Mill Rd",
      point_lon: "-71.1000000",
      point_lat: "42.3000000",
    },
  ]);
});

test.each([
  ["<rss><channel><item><title>A</title></item><item><ti", "breaks off"],
  ["BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nUID:1", "not a whole calendar"],
  [calendar(["UID:1", `DTSTART:${stamp(0)}`, "RRULE:FREQ=MINUTELY"]), "repeats over"],
  ['{"error":{"code":400,"message":"Bad query"}}', "error 400: Bad query"],
  ['{"success":false,"error":{"message":"Not found"}}', "Not found"],
  ["<ows:ExceptionReport><ows:ExceptionText>No such type</ows:ExceptionText></ows:ExceptionReport>", "No such type"],
])("%j is an error, and not an empty list", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test.each(['[{"name":"A"}]', '{"items":[{"name":"A"}],"total":1}', "<ul><li>A</ul>"])(
  "%s is no service's",
  async (text) => {
    expect(await read(text)).toBeUndefined();
  },
);

test.each([
  [["permits-2026-12.csv", "permits-2027-01.csv", "permits-2026-02.csv"], 1],
  [["Permits Dec 2026.xlsx", "Permits Jan 2027.xlsx"], 1],
  [["permits_01-31-2027.csv", "permits_12-31-2026.csv"], 0],
  [["permits_20261231.zip", "permits_20270105.zip"], 1],
  [["list-v9.csv", "list-v10.csv"], 1],
])("of %j, the newest is number %i", (names, at) => {
  const page = new Page("https://town.example/a/", names.map((name) => `<a href="${name}">Download</a>`).join(""));
  expect(filesLinkedFrom(page).map(({ newest }) => newest)).toEqual([new URL(names[at], page.url).href]);
});

test.each([
  ["/server/rest/services/A/B/MapServer/12/query?where=x&f=html", "/server/rest/services/A/B/MapServer/12?f=json"],
  ["/portal/home/item.html?id=ab12#overview", "/portal/sharing/rest/content/items/ab12?f=json"],
  ["/resource/abcd-1234.csv?$limit=5", "/api/views/abcd-1234.json"],
  ["/d/abcd-1234", "/api/views/abcd-1234.json"],
  ["/data/fr/dataset/permits/resource/r1", "/data/api/3/action/resource_show?id=r1"],
  ["/dataset/permits/resource/r1/download/p.csv", "/dataset/permits/resource/r1/download/p.csv"],
  ["/api/records/1.0/search/?dataset=p&rows=10", "/api/records/1.0/search/?dataset=p&rows=1000&start=0"],
  [
    "/explore/dataset/p/map/?refine.kind=Roof&location=1",
    "/api/explore/v2.1/catalog/datasets/p/records?refine=kind%3ARoof&limit=100&offset=0",
  ],
  ["/spreadsheets/d/e/2PACX-1/pubhtml", "/spreadsheets/d/e/2PACX-1/pub?output=csv"],
  ["/news/permits.html", "/news/permits.html"],
])("%s is first asked for as %s", (path, first) => {
  expect(openLink(`https://town.example${path}`, { conditions: [] }, new Date()).url).toBe(
    `https://town.example${first}`,
  );
});
