import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Page } from "../../server/page/page.ts";
import { tidy } from "../../server/page/visible-text.ts";
import { applyWrapper } from "../../server/wrapper/apply.ts";
import { matchRule } from "../../server/wrapper/rules/match.ts";
import { pageScope } from "../../server/wrapper/rules/scope.ts";
import { parseWrapper } from "../../server/wrapper/wrapper.ts";
import { hasBrowser, launchBrowser } from "../support/browser.ts";
import { damaged, holds, readsOrRefuses } from "../support/properties.ts";
import { each, learn, pageOf } from "./support.ts";

const word = fc.stringMatching(/^[BCDFGHKLMPRST][aeiou][lmnrst][aeiou][a-z]{1,4}$/);
const record = fc.record({
  name: fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(" ")),
  address: fc
    .tuple(fc.nat(998), word, fc.constantFrom("St", "Ave", "Rd"))
    .map(([n, ...rest]) => `${n + 1} ${rest.join(" ")}`),
  price: fc.option(
    fc.integer({ min: 5, max: 4000 }).map((n) => `$${n}`),
    { nil: undefined, freq: 4 },
  ),
  phone: fc.integer({ min: 1000, max: 9999 }).map((n) => `617-555-${n}`),
});
const records = fc
  .uniqueArray(record, { minLength: 6, maxLength: 12, selector: ({ name }) => name })
  .filter(([first]) => first.price)
  .map((all) => JSON.parse(JSON.stringify(all)));

const FRAMES = {
  cards: ["<div>", '<div class="item">', "</div>", "</div>"],
  items: ["<ol>", "<li>", "</li>", "</ol>"],
  deep: ["<section>", "<article><div>", "</div></article>", "</section>"],
  ruled: ["<div>", "", "<hr>", "</div>"],
};
const WRAPS = {
  classed: (field, value) => `<p class="${field}">${value}</p>`,
  captioned: (field, value) => `<p><b>${field}:</b> ${value}</p>`,
  inline: (field, value) => `<div>${field.toUpperCase()}: ${value}</div>`,
  marked: (field, value) => `<div><span itemprop="${field}">${value}</span></div>`,
};
const template = fc.record({
  frame: fc.constantFrom("table", ...Object.keys(FRAMES)),
  order: fc.shuffledSubarray(["address", "price", "phone"], { minLength: 3 }),
  wraps: fc.array(fc.constantFrom(...Object.keys(WRAPS)), { minLength: 3, maxLength: 3 }),
});

function draw({ frame, order, wraps }, all) {
  if (frame === "table") {
    const row = (cell, values) =>
      `<tr>${each(["name", ...order], (field) => `<${cell}>${values(field)}</${cell}>`)}</tr>`;
    return pageOf(`<table>${row("th", String)}${each(all, (one) => row("td", (field) => one[field] ?? ""))}</table>`);
  }
  const [start, open, close, end] = FRAMES[frame];
  const fields = (one) => each(order, (field, n) => (one[field] ? WRAPS[wraps[n]](field, one[field]) : ""));
  return pageOf(start + each(all, (one) => `${open}<h3>${one.name}</h3>${fields(one)}${close}`) + end);
}

const SITES = fc
  .sample(fc.tuple(template, records, records), {
    seed: 4,
    numRuns: Number(process.env.TEST_PROPERTY_RUNS ?? 30),
  })
  .map(([layout, first, second]) => {
    const page = draw(layout, first);
    return { layout, page, first, second, wrapper: learn([{ page, records: first.slice(0, 3) }]) };
  });

test("three records of a generated site teach the rest, and its next page", () => {
  for (const { layout, page, first, second, wrapper } of SITES) {
    const found = [page, draw(layout, second)].map((one) => applyWrapper(wrapper, one));
    expect(found, JSON.stringify([layout, wrapper.record])).toEqual([first, second]);
  }
});

test.skipIf(!hasBrowser)("a browser finds the same text by each saved XPath", async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const tab = await browser.newPage();
  let compared = 0;
  for (const { page, wrapper } of SITES) {
    const outer = wrapper.record.each.extent === "element" && wrapper.record.each.rules[0].path;
    const inner = wrapper.record.fields.flatMap(({ rules }) => rules.flatMap(({ path }) => path ?? []));
    await tab.setContent(page.source);
    for (const path of outer ? [outer, ...inner.map((step) => `${outer}/${step}`)] : []) {
      const theirs = await tab.evaluate((source) => {
        const found = document.evaluate(source, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
        return Array.from({ length: found.snapshotLength }, (_, n) => found.snapshotItem(n).textContent);
      }, path);
      const solid = (texts) => texts.map((text) => tidy(text).replaceAll(" ", "")).filter(Boolean);
      expect(solid(matchRule({ path }, pageScope(page)).map(({ text }) => text)), path).toEqual(solid(theirs));
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(50);
});

test("a damaged wrapper is applied or refused", () => {
  const { page, wrapper } = SITES.find(({ layout }) => layout.frame === "table");
  const isJson = (text) => {
    try {
      return JSON.parse(text);
    } catch {
      return false;
    }
  };
  const apply = (text) => applyWrapper(parseWrapper(JSON.parse(text), "a.json"), page);
  return holds([damaged(JSON.stringify({ ...wrapper, examples: [] })).filter(isJson)], readsOrRefuses(apply));
});

test("a damaged page is read or refused", () => {
  const { page, wrapper } = SITES[0];
  const read = (source) => [applyWrapper(wrapper, new Page("a", source)), new Page("a", source).json];
  return holds([damaged(`<script>x = {a: [1, "b"]};</script>${page.source}`)], readsOrRefuses(read));
});
