// Floors on generated sites. They stand a little under what is measured, so a change of weights that costs accuracy fails.
import { expect, test } from "vitest";
import { Page } from "../../server/page/page.ts";
import { applyWrapper } from "../../server/wrapper/apply.ts";
import { mean } from "../../server/wrapper/collections.ts";
import { discoverRecords } from "../../server/wrapper/discover.ts";
import { learnWrapper } from "../../server/wrapper/learn.ts";
import { repairWrapper } from "../../server/wrapper/repair.ts";
import { GROUPS, redesignOf } from "./wrappers/redesigns.ts";
import { compared, comparedByValue, discovered, examplesOf } from "./wrappers/scores.ts";
import { LAYOUTS, siteOf } from "./wrappers/sites.ts";
import { TEMPLATE_COUNT, templateSiteOf } from "./wrappers/templates.ts";

const FLOOR = { records: 0.96, discovered: 0.9, redesigns: 8 };
const MIN_PRECISION_OF_A_REPAIR = 0.9;
const SEED = 1;

const sites = (rounds) => [
  ...Array.from({ length: rounds * LAYOUTS.length }, (_, n) => siteOf(n)),
  ...Array.from({ length: rounds * TEMPLATE_COUNT }, (_, n) => templateSiteOf(n)),
];
const open = (pages) => pages.map(({ html }, n) => new Page(`https://northby.test/${n}`, html));
const truthOf = (pages) => pages.map(({ records }) => records);

function taught(site, pages, seed = SEED) {
  const examples = examplesOf(site, seed);
  return {
    examples,
    wrapper: learnWrapper(examples.map(({ at, record }) => ({ page: pages[at], records: [record] }))),
  };
}

function expectMean(scores, floor) {
  const imperfect = scores.filter(([, score]) => score < 1).join("\n");
  expect(mean(scores.map(([, score]) => score)), imperfect).toBeGreaterThanOrEqual(floor);
}

test("three examples give a site's whole records", () => {
  const scores = sites(1).map((site) => {
    const pages = open(site.pages);
    const { examples, wrapper } = taught(site, pages, Number.parseInt(site.name, 10));
    const isUnseen = (_, n) => !site.isDetail || examples.every(({ at }) => at !== n);
    const found = pages.filter(isUnseen).map((page) => applyWrapper(wrapper, page));
    return [site.name, compared(found, truthOf(site.pages).filter(isUnseen)).f1];
  });
  expectMean(scores, FLOOR.records);
});

test("a list's records are found with no examples", () => {
  const scores = sites(2)
    .filter(({ isDetail }) => !isDetail)
    .map(({ name, pages: [first] }) => [name, discovered(discoverRecords(open([first]))[0], first.records)]);
  expectMean(scores, FLOOR.discovered);
});

function outcomesOf(redesigns) {
  return Object.entries(redesigns).map(([name, redesign]) => {
    const { before, after } = redesignOf(redesign, SEED);
    const [oldPages, newPages] = [open(before.pages), open(after)];
    const repair = repairWrapper(taught(before, oldPages).wrapper, newPages, truthOf(before.pages).flat());
    if (repair.status === "refused") return { name, outcome: "refused" };
    const found = newPages.map((page) => applyWrapper(repair.wrapper, page));
    return {
      name,
      outcome: comparedByValue(found, truthOf(after)).precision >= MIN_PRECISION_OF_A_REPAIR ? "right" : "wrong",
    };
  });
}

test("redesigns that no record survives are repaired, and none wrongly", () => {
  const outcomes = outcomesOf(GROUPS.redesigns);
  expect(outcomes.filter(({ outcome }) => outcome === "wrong")).toEqual([]);
  expect(outcomes.filter(({ outcome }) => outcome === "right").length, JSON.stringify(outcomes)).toBeGreaterThanOrEqual(
    FLOOR.redesigns,
  );
});

test.each([
  ["a count that changes by nature is followed", GROUPS.counted, "right"],
  ["something else in a field's place is refused", GROUPS.traps, "refused"],
])("%s", (_, redesigns, wanted) => {
  expect(outcomesOf(redesigns).filter(({ outcome }) => outcome !== wanted)).toEqual([]);
});
