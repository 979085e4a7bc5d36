// Each file under texts/ holds texts of one kind, parted by a line of "===", with each true value as {field|value}.
// They were written for this test and are model-labelled. SHOW_MISSES=1 prints what is wrong.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { builtInOntologies } from "../../server/index.ts";
import { builtIn, textPage } from "../ontology/support.ts";

const FLOORS = {
  business: 0.97,
  "car-ad": 0.97,
  event: 0.97,
  "job-ad": 0.94,
  obituary: 0.96,
  "public-notice": 0.96,
  "rental-ad": 0.97,
};
const MIN_SHARE_THAT_SUITS = 0.8;
const LABEL = /\{([\w.]+)\|([^}]+)\}/g;

test.each(builtInOntologies())("%s keeps its accuracy", (name) => {
  const texts = readFileSync(new URL(`texts/${name}.txt`, import.meta.url), "utf8").split("\n===\n");
  const labelled = new Set(texts.flatMap((text) => [...text.matchAll(LABEL)].map(([, field]) => field)));
  let [right, given, wanted, suiting] = [0, 0, 0, 0];
  for (const text of texts) {
    const truth = distinct([...text.matchAll(LABEL)].map(([, field, value]) => [field, value]));
    const { records, suits } = builtIn(name).extract(textPage(text.replace(LABEL, "$2")));
    suiting += Number(suits);
    const extra = distinct(factsOf(records[0] ?? {}).filter(([field]) => labelled.has(field)));
    [given, wanted] = [given + extra.length, wanted + truth.length];
    const missing = truth.filter((fact) => {
      const at = extra.findIndex((mine) => agree(mine, fact));
      return at < 0 || !extra.splice(at, 1);
    });
    right += truth.length - missing.length;
    if (process.env.SHOW_MISSES && missing.length + extra.length)
      process.stdout.write(`${JSON.stringify({ text: text.slice(0, 30), missing, extra })}\n`);
  }
  const f1 = (2 * right) / (given + wanted);
  if (process.env.SHOW_MISSES)
    process.stdout.write(`${name}: F1 ${f1.toFixed(3)} on ${texts.length} texts, ${suiting} suit\n`);
  expect(f1).toBeGreaterThanOrEqual(FLOORS[name]);
  expect(suiting / texts.length).toBeGreaterThanOrEqual(MIN_SHARE_THAT_SUITS);
});

function factsOf(record, prefix = "") {
  return Object.entries(record).flatMap(([field, value]) =>
    [value]
      .flat()
      .flatMap((item) => (typeof item === "string" ? [[prefix + field, item]] : factsOf(item, `${field}.`))),
  );
}

function wordsOf(value) {
  return (
    value
      .toLowerCase()
      .replace(/[.,]/g, "")
      .match(/\d+|\p{L}+/gu) ?? []
  );
}

function distinct(facts) {
  return [...new Map(facts.map((fact) => [`${fact[0]} ${wordsOf(fact[1])}`, fact])).values()];
}

/** One value holds the other, which is at least half of it. */
function agree([field, value], [otherField, other]) {
  const [short, long] = [value, other].map(wordsOf).sort((a, b) => a.length - b.length);
  return field === otherField && 2 * short.length >= long.length && `,${long},`.includes(`,${short},`);
}
