// Teach's suggestions for a list, beside a bare htmlparser2 parse of it, at two lengths.
// Usage, after a build: npx tsx test/bench/teach.bench.ts [SCALE]
import { parseDocument } from "htmlparser2";
import { suggestionsOn } from "../../dist/app/teach/suggest.js";
import { Page } from "../../dist/index.js";
import { chanceOf, KINDS, recordsOf } from "../accuracy/wrappers/listings.ts";
import { listPage, shops } from "../support/northby.ts";

const now = () => performance.now();
const TARGET = { records: 500, ms: 1500 };
const LONG = Math.round(8500 * Number(process.argv[2] ?? 1));
const cells = (tag, texts) => `<tr>${texts.map((text = "") => `<${tag}>${text}</${tag}>`).join("")}</tr>`;
const FIELDS = Object.keys(KINDS.permits);

const LAYOUTS = {
  cards: (count) => listPage(shops(count)),
  table: (count) => {
    const rows = recordsOf(KINDS.permits, count, chanceOf(1)).map((permit) =>
      cells(
        "td",
        FIELDS.map((name) => permit[name]),
      ),
    );
    return `<table>${cells("th", FIELDS)}${rows.join("\n")}</table>`;
  },
  prose: (count) =>
    recordsOf(KINDS.rentals, count, chanceOf(1))
      .map(
        ({ title, address, rent = "$990", beds, agent }, n) =>
          `<p class="ad">${title} for rent at ${address}. ${beds}, 1 bath apartment, lease and deposit, ${rent} per month. Call ${agent} on 617-555-${1000 + n}.</p>`,
      )
      .join("\n"),
  runs: (count) =>
    recordsOf(KINDS.rentals, count, chanceOf(1))
      .map(
        ({ title, address, rent = "Ask", beds }) =>
          `<h3>${title}</h3><p>${address.replace("\n", "<br>")}</p><p>Rent: ${rent}</p><p>${beds}</p>`,
      )
      .join("\n"),
};

// A thread's first call is slower, until its code is compiled.
const first = measure("cards", TARGET.records);
measure("prose", 40);
const rows = Object.keys(LAYOUTS).map((layout) => {
  const [short, long] = [measure(layout, TARGET.records), measure(layout, LONG)];
  const growth = +(long.ms / short.ms / (LONG / TARGET.records)).toFixed(2);
  return { layout, ms: short.ms, longMs: long.ms, longToParse: long.toParse, growth, offers: long.offers };
});
console.table(rows);
console.log(`The first call, on cards, took ${first.ms} ms.`);
console.log(
  `The target is ${TARGET.ms} ms for ${TARGET.records} records, and for ${LONG} a growth of at most 1, which is linear.`,
);
process.exitCode = rows.every(({ ms, growth }) => ms <= TARGET.ms && growth <= 1) ? 0 : 1;

function measure(layout, count) {
  const source = LAYOUTS[layout](count);
  const page = new Page("https://shops.test/", source);
  const startedAt = now();
  const suggestions = suggestionsOn({ id: "a", link: page.url, page, shown: page }, "en-US");
  const parsingAt = now();
  parseDocument(source);
  const [ms, parseMs] = [parsingAt - startedAt, now() - parsingAt];
  const byLayout = suggestions.find(({ lesson }) => !lesson.ontology);
  if (byLayout?.found.length !== count) throw new Error(`${byLayout?.found.length} of ${count} ${layout} were found.`);
  return {
    ms: Math.round(ms),
    toParse: Math.round(ms / parseMs),
    offers: suggestions.map(({ lesson }) => lesson.ontology ?? "layout").join(),
  };
}
