import { maxBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { ancestorsOf, elementsIn } from "../../page/dom.ts";
import type { Page } from "../../page/page.ts";
import { viewOf } from "../../page/view.ts";
import { tidy } from "../../page/visible-text.ts";
import { lastAtMost, mean, shareOf, spread, unique } from "../collections.ts";
import type { ExamplePage } from "../learning/lesson.ts";
import { holds, pageScope, type Scope } from "../rules/scope.ts";
import { align, namesakes } from "../structure/align.ts";
import { type Column, cellAt, fillOf, type Grid, gridOf, textsIn } from "../structure/grid.ts";
import { jsonGridsOf } from "../structure/json-grids.ts";
import { isTelling } from "../structure/kinds.ts";
import { repeatsOn } from "../structure/repeats.ts";
import { hintsInOriginal } from "../view-offsets.ts";
import { type Assignment, assignFields, isVouchedFor } from "./assign.ts";
import type { Known } from "./known.ts";

/** Records on the new pages to learn from, one to an entry; or why there are none. */
export type Proposal = { examples: ExamplePage[] } | { reason: string };

const MAX_ROWS = 40;
const MAX_GRIDS = 12;
const MAX_JSON_GRIDS = 3;
/** What a page shows is preferred to its data, which may be stale. */
const WORTH_OF_JSON = 0.7;
/** With nothing else to go by, this many fields must be of kinds that are seldom met by chance. */
const MIN_TELLING_FIELDS = 2;
/** How much of a list is looked at to guess whether it holds the records. */
const GLANCE = { rows: 6, lines: 30, characters: 2000 };
const MIN_FILL_OF_USUAL = 0.8;
const MIN_PAGES_TO_TELL_TEMPLATE = 3;
const MAX_LIST_PAGES = 2;
const MIN_EXAMPLE_LIKENESS = 0.5;
/** A field that fewer records had than this may be absent by chance. */
const RARE = 0.2;

/** Finds the fields by what the known records show of them, whether or not any of those records is still there. */
export function proposeByProfile(pages: Page[], known: Known, isList: boolean): Proposal {
  const views = new Map(pages.map((page) => viewOf(page)).map((view) => [view.page, view]));
  const shown = [...views.keys()].filter(({ kind }) => kind === "html");
  const grids = [
    ...(isList ? listGrids(shown, known) : detailGrids(shown)),
    ...likeliest(jsonGrids(pages, isList), known),
  ];
  const assignments = grids.map((grid) => ({ ...assignFields(sampled(grid), known), rows: grid.pages.length }));
  const best = maxBy(assignments, ({ score, rows, grid }) => {
    return score * (isList ? Math.log2(2 + rows) : 1) * ("path" in grid ? WORTH_OF_JSON : 1);
  });
  if (!best?.choices.length) return { reason: "nothing on the new pages looks like the known records" };
  const doubt = best.doubts.find(({ profile }) => profile.fill >= RARE);
  if (doubt) return { reason: `the field ${doubt.profile.name} cannot be placed: ${doubt.reason}` };
  const telling = best.choices.filter(({ profile }) => isTelling(profile.kind)).length;
  if (!best.choices.some(({ evidence }) => isVouchedFor(evidence)) && telling < MIN_TELLING_FIELDS) {
    return { reason: "the new pages share no values, words or captions with the known records" };
  }
  const examples = examplesIn(best).map((example) => {
    const view = views.get(example.page);
    return view ? { ...example, page: view.original, hints: hintsInOriginal(view, example.hints ?? []) } : example;
  });
  return { examples };
}

function listGrids(pages: Page[], known: Known): Grid[] {
  const isInheriting = known.profiles.some(({ pattern }) => pattern?.from);
  return spread(pages, MAX_LIST_PAGES).flatMap((page) => {
    const promising = repeatsOn(page)
      .map(({ scopes }) => ({ scopes, promise: promiseOf(scopes.map(linesOf), known) }))
      .sort((a, b) => b.promise - a.promise)
      .slice(0, MAX_GRIDS);
    return promising.map(({ scopes }) => {
      const grid = gridOf(scopes);
      return isInheriting ? { ...grid, columns: [...grid.columns, ...headingsAbove(scopes)] } : grid;
    });
  });
}

/** What every page shows is the template. */
function detailGrids(pages: Page[]): Grid[] {
  if (!pages.length) return [];
  const scopes = pages.map(pageScope);
  const grid = gridOf(scopes, [...align(scopes), ...namesakes(scopes)]);
  const isData = (column: Column): boolean =>
    pages.length < MIN_PAGES_TO_TELL_TEMPLATE ||
    fillOf(column) < 1 ||
    unique(textsIn(column)).length > 1 ||
    /\d/.test(textsIn(column)[0] ?? "");
  return [{ ...grid, columns: grid.columns.filter(isData) }];
}

function jsonGrids(pages: Page[], isList: boolean): Grid[] {
  return jsonGridsOf(pages).filter((grid) => unique(grid.pages).length < grid.pages.length === isList);
}

function likeliest(grids: Grid[], known: Known): Grid[] {
  const rowsOf = ({ pages, columns }: Grid): string[][] =>
    pages.map((_, row) => columns.flatMap(({ cells }) => cells[row]?.map(({ text }) => text) ?? []));
  return grids
    .map((grid) => ({ grid, promise: promiseOf(rowsOf(grid), known) }))
    .sort((a, b) => b.promise - a.promise)
    .slice(0, MAX_JSON_GRIDS)
    .map(({ grid }) => grid);
}

function linesOf({ page, start, end }: Scope): string[] {
  return page.visible.text.slice(start, Math.min(end, start + GLANCE.characters)).split("\n");
}

/** A quick guess at whether rows hold the fields, by their words and figures. */
function promiseOf(rows: string[][], { profiles }: Known): number {
  const promises = spread(rows, GLANCE.rows).map((texts) =>
    mean(
      profiles.map((profile) =>
        Math.max(0, ...texts.slice(0, GLANCE.lines).map((text) => profile.likeness(text) + profile.familiarity(text))),
      ),
    ),
  );
  return mean(promises) ** 2 * Math.log2(2 + rows.length);
}

/** For each level of heading, the nearest one above each record. */
function headingsAbove(scopes: Scope[]): Column[] {
  const { page } = scopes[0] as Scope;
  const roots = new Set(scopes.map(({ root }) => root));
  const headings = elementsIn(page.dom)
    .filter((element) => /^(h\d|caption|legend|summary|dt|th)$/.test(element.name))
    .filter((element) => !ancestorsOf(element).some((around) => roots.has(around)));
  return [...groupBy(headings, ({ name }) => name).values()].map((level) => {
    const all = level.map((heading) => cellAt(page, heading));
    const cells = scopes.map((scope) => {
      const nearest = all[lastAtMost(all, scope.start, ({ start }) => start)];
      return nearest?.text && !holds(scope, nearest) ? [nearest] : [];
    });
    return { cells, isList: false, isLeaf: true, isWhole: true, isHeading: false, names: [] };
  });
}

function sampled(grid: Grid): Grid {
  const columns = grid.columns.map((column) => ({ ...column, cells: spread(column.cells, MAX_ROWS) }));
  return { ...grid, pages: spread(grid.pages, MAX_ROWS), columns: columns.filter(fillOf) };
}

/** The rows that have the usual fields, and nothing odd in any. */
function examplesIn({ grid, choices }: Assignment): ExamplePage[] {
  const usual = choices.filter(({ reading }) => fillOf(reading) > MIN_FILL_OF_USUAL);
  return grid.pages.flatMap((page, row) => {
    const filled = choices.flatMap(({ profile, reading }) => {
      const cells = reading.cells[row] ?? [];
      return cells.length ? [{ profile, cells, texts: cells.map(({ text }) => tidy(text)) }] : [];
    });
    const isOdd = filled.some(({ profile, texts }) =>
      texts.some((text) => profile.likeness(text) < MIN_EXAMPLE_LIKENESS),
    );
    if (isOdd || !filled.length || shareOf(usual, ({ reading }) => !reading.cells[row]?.length) > 0) return [];
    const record = Object.fromEntries(
      filled.map(({ profile, texts }) => [profile.name, profile.isList ? texts : (texts[0] as string)]),
    );
    const hints = filled.flatMap(({ profile, cells }) => cells.map(({ start }) => ({ field: profile.name, start })));
    return [{ page, records: [record], hints: "path" in grid ? [] : hints }];
  });
}
