// Scores the merged view against the truth of simulated years, on seeds that no rule was chosen by.
// Usage: npx tsx test/bench/inventory.bench.ts [SCALE]
import { scoreYears } from "../accuracy/inventory/score.ts";

const [FIRST_SEED, MIN_SINGLE, MAX_MIXED, MIN_RATE] = [1001, 0.97, 0.002, 0.9];
const seeds = Array.from({ length: 2 * Number(process.argv[2] ?? 1) }, (_, n) => FIRST_SEED + n);
const { single, mixed, happened, whenSeen } = scoreYears(seeds);
const rounded = (rates) => Object.fromEntries(Object.entries(rates).map(([name, rate]) => [name, +rate.toFixed(3)]));

console.log(
  `${seeds.length} years. Businesses with one row: ${single.toFixed(4)}. Rows that mix two: ${mixed.toFixed(4)}.`,
);
for (const [title, kinds] of Object.entries({ "it happened": happened, "a source first showed it": whenSeen })) {
  console.log(`By the quarter in which ${title}:`);
  console.table(Object.fromEntries(Object.entries(kinds).map(([kind, rates]) => [kind, rounded(rates)])));
}
const worst = Math.min(...Object.values(happened).flatMap(Object.values));
process.exitCode = single >= MIN_SINGLE && mixed <= MAX_MIXED && worst >= MIN_RATE ? 0 : 1;
