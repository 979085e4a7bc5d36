import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { agendaPdf, casesOf, casesPdf, indexed, wrapperOfCases } from "../support/agendas.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { learnFrom, listPage, shops } from "../support/northby.ts";
import { scanOf, textPdf } from "../support/pdf.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const valuesOf = async (source, field) => (await source.features()).map(({ properties }) => properties[field]).sort();
const numbersOf = (cases) => cases.map((one) => one.case);
let wrapper;
beforeAll(async () => {
  wrapper = await wrapperOfCases();
});

async function crawled(answer, keys = () => ({})) {
  const site = await service.site(answer);
  const source = await service.source(site, { wrapper, key: undefined, ...keys(site) });
  const show = (now) => {
    site.answer = now;
    return source.crawl();
  };
  return { ...source, site, show, first: await source.crawl() };
}

test("a list may be a document", async () => {
  const answer = indexed({ "list.pdf": await casesPdf(casesOf(60)) });
  const source = await crawled(answer, ({ url }) => ({ start: `${url}/files/list.pdf` }));
  expect(source.first.report).toMatchObject({ figures: { records: 60, matched: 60 }, complete: true, warnings: [] });
});

test("an index's documents are read, and an unchanged one is neither sent nor read again", async () => {
  const files = { "may.pdf": await casesPdf(casesOf(5)), "june.pdf": await casesPdf(casesOf(4, 5)) };
  const source = await crawled(indexed(files));
  expect(await valuesOf(source, "case")).toEqual(numbersOf(casesOf(9)));
  const readings = () => service.context.db.query("select hash, read_at from document_readings order by hash");
  const before = await readings();
  source.site.log.length = 0;

  const again = await source.crawl();
  expect(again.report).toMatchObject({ complete: true, changes: { added: 0, changed: 0, gone: 0 } });
  const asked = source.site.log.filter(({ path }) => path.endsWith(".pdf"));
  expect(asked.map(({ headers }) => Boolean(headers["if-none-match"]))).toEqual([true, true]);
  expect(await readings()).toEqual(before);
});

test("documents that cannot be read are reported, their records stay, and the rest publish", async () => {
  const [may, june] = [await casesPdf(casesOf(8)), await casesPdf(casesOf(4, 8))];
  const source = await crawled(indexed({ "may.pdf": may, "june.pdf": june }));
  const run = await source.show(
    indexed({
      "may.pdf": may.subarray(0, may.length / 2),
      "june.pdf": june,
      "july.pdf": await casesPdf(casesOf(1, 12)),
      "locked.pdf": await casesPdf(casesOf(3, 20), { userPassword: "secret" }),
      "lost.pdf": "<h1>We have moved things about</h1>",
    }),
  );
  expect(run).toMatchObject({ status: "published", report: { complete: false, unseen: { unread: 8 } } });
  expect(run.report.gaps).toEqual([
    expect.stringMatching(/may\.pdf is (damaged|cut short)/),
    expect.stringContaining("locked.pdf needs a password"),
    expect.stringContaining("lost.pdf gives a web page"),
  ]);
  expect(await valuesOf(source, "case")).toEqual(numbersOf(casesOf(13)));
});

test("words choose among the links", async () => {
  const files = { "agenda-may.pdf": await casesPdf(casesOf(3)), "minutes-may.pdf": await casesPdf(casesOf(3, 3)) };
  const source = await crawled(indexed(files), () => ({ documents: "Agenda" }));
  expect(source.site.paths()).toEqual(["/1", "/files/agenda-may.pdf"]);
});

describe("a list whose links lead to documents", () => {
  const meetings = shops(3).map((one, n) => ({ ...one, link: `/files/${n}.pdf` }));
  const listWrapper = learnFrom(
    listPage(meetings),
    meetings.map(({ name, link }) => ({ name, link })),
  );
  const answer = async () => {
    const files = {
      "0.pdf": await casesPdf(casesOf(3)),
      "1.pdf": await casesPdf(casesOf(2, 3)),
      "2.pdf": Buffer.from("%PDF-1.7 cut"),
    };
    return (request) => (request.path === "/1" ? listPage(meetings) : indexed(files)(request));
  };

  test("gives each of their records what the list says", async () => {
    const source = await crawled(await answer(), () => ({
      wrapper: listWrapper,
      detail: { link: "link", wrapper },
      key: "case",
    }));
    expect(await valuesOf(source, "name")).toEqual(["Shop 0", "Shop 0", "Shop 0", "Shop 1", "Shop 1", "Shop 2"]);
    expect(source.first.report.warnings).toEqual([expect.stringContaining("2.pdf is")]);
  });

  test("does not read them with what was taught on web pages", async () => {
    const detail = { link: "link", wrapper: learnFrom("<h2>Case</h2><p>1 Mill Rd</p>", [{ address: "1 Mill Rd" }]) };
    const source = await crawled(await answer(), () => ({ wrapper: listWrapper, detail }));
    expect(await valuesOf(source, "address")).toEqual([null, null, null]);
    expect(source.first.report.warnings[0]).toContain("is a document, and this source was taught on web pages");
  });
});

describe("an archive of agendas, with no teaching", () => {
  const keys = () => ({ wrapper: undefined, address: undefined, ontology: "public-notice", archive: true });

  test("keeps old cases, follows one to its later hearing, and holds a document that gives nothing", async () => {
    const files = {
      "a.pdf": await agendaPdf("May 6, 2025", casesOf(8)),
      "b.pdf": await agendaPdf("June 3, 2025", [...casesOf(1), ...casesOf(2, 8)]),
      "c.pdf": await textPdf(["The lift is out of order."]),
    };
    const source = await crawled(indexed(files, ["a.pdf"]), keys);
    expect(source.first.report.figures).toMatchObject({ records: 8, matched: 8 });
    const second = await source.show(indexed(files, ["b.pdf"]));
    expect(second).toMatchObject({ status: "published", report: { changes: { added: 2, changed: 1, gone: 0 } } });
    const features = await source.features();
    expect(features.map(({ properties }) => properties.caseNumber).sort()).toEqual(numbersOf(casesOf(10)));
    const { id } = features.find(({ properties }) => properties.caseNumber === "ZBA-25-100");
    const history = await service.api.get(`/api/layers/${source.name}/features/${id}/history`);
    expect(history.map(({ record }) => record.meetingDate)).toEqual(["May 6, 2025", "June 3, 2025"]);

    const held = await source.show(indexed(files, ["c.pdf", "b.pdf"]));
    expect(held.report.reasons).toEqual([`The new document ${source.site.url}/files/c.pdf gave no records.`]);
    await service.ended((await service.api.post(`/api/runs/${held.id}/publish`)).id);
    expect((await source.crawl()).status).toBe("published");
    expect(await source.features()).toHaveLength(10);
  });
});

test("a scan's records say so, and a number that is hard to read waits for a person", async () => {
  const cases = casesOf(4, 120);
  const answer = indexed({ "scan.pdf": await scanOf(await agendaPdf("May 6, 2025", cases)) });
  const source = await crawled(answer, () => ({ wrapper: undefined, address: undefined, ontology: "public-notice" }));
  expect(await valuesOf(source, "readFrom")).toEqual(["scan", "scan", "scan", "scan"]);

  // How sure OCR is of a word cannot be arranged, so its kept reading is made unsure of one.
  const { db } = service.context;
  const [{ hash, gzipped }] = await db.query(
    "select hash, gzipped from document_readings order by read_at desc limit 1",
  );
  const reading = JSON.parse(gunzipSync(gzipped));
  for (const word of reading.sheets[0].words) word.confidence = word.text === "121" ? 40 : 95;
  await db.query("update document_readings set gzipped = $2 where hash = $1", [
    hash,
    gzipSync(JSON.stringify(reading)),
  ]);
  await source.crawl();
  const unpinned = (await source.features()).filter(({ geometry }) => !geometry);
  expect(unpinned.map(({ properties }) => [properties.locatedAt, properties.geo_status])).toEqual([
    ["121 Mill Rd", "ambiguous"],
  ]);
  expect(JSON.stringify(await service.api.get("/api/review"))).toContain("doubtful-scan");
});
