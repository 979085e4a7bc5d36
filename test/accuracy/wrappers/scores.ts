import { chanceOf } from "./listings.ts";

const EXAMPLES = 3;
const MIN_SHARE_HELD = 0.7;
const valuesOf = (record) =>
  Object.keys(record)
    .sort()
    .flatMap((name) => [record[name]].flat().map((value) => `${name}: ${value}`));
const lettersOf = (value) => JSON.stringify(value).replace(/[^\p{L}\p{N}]/gu, "");

/** Three records by chance, which between them have every field. They come from a list's first page. */
export function examplesOf({ pages, isDetail }, seed) {
  const chance = chanceOf(seed);
  const pool = (isDetail ? pages : pages.slice(0, 1)).flatMap(({ records }, at) =>
    records.map((record) => ({ at, record })),
  );
  const fieldsIn = (some) => new Set(some.flatMap(({ record }) => Object.keys(record))).size;
  const draws = Array.from({ length: 30 }, () => chance.shuffled(pool).slice(0, EXAMPLES));
  const fullest = draws.reduce((best, some) => (fieldsIn(some) > fieldsIn(best) ? some : best));
  return pool.filter((one) => fullest.includes(one));
}

/** Precision and F1 of whole records, or of values. Both lists have an entry for each page. */
export function compared(found, truth, partsOf = (record) => [valuesOf(record).join("\n")]) {
  const keysOf = (pages) => pages.flatMap((records, n) => records.flatMap(partsOf).map((part) => `${n} ${part}`));
  const [given, wanted] = [keysOf(found), keysOf(truth)];
  const missed = [...wanted];
  const extra = given.filter((key) => !(missed.includes(key) && missed.splice(missed.indexOf(key), 1)));
  const right = given.length - extra.length;
  return { precision: right / (given.length || 1), f1: (2 * right) / (given.length + wanted.length), missed, extra };
}

export function comparedByValue(found, truth) {
  return compared(found, truth, valuesOf);
}

/** F1 of records found with no examples: one counts if it holds most of a true record, and not the whole of three. */
export function discovered(found, truth) {
  const wanted = truth.map((record) => Object.values(record).flat().map(lettersOf));
  const texts = found
    .map((record) => lettersOf(Object.values(record)))
    .filter(
      (text) => new Set(wanted.filter((values) => values.every((value) => text.includes(value))).map(String)).size < 3,
    );
  const right = wanted.filter((values) => {
    const held = texts.map((text) => values.filter((value) => text.includes(value)).join("").length);
    const most = Math.max(...held);
    return most >= MIN_SHARE_HELD * values.join("").length && texts.splice(held.indexOf(most), 1);
  });
  return (2 * right.length) / (found.length + truth.length);
}
