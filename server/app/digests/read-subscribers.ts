import { basename } from "node:path";
import { z } from "zod";
import { columnsOf, type FeatureSet, textAt } from "../../formats/read/feature-set.ts";
import { readFeatures } from "../../formats/read/read-features.ts";
import { inPool, READING_FILES } from "../../ingest/threads.ts";
import { UsageError } from "../../model/errors.ts";
import { areaLabel } from "../../model/layer/label.ts";
import type { Sql } from "../../store/db/database.ts";
import { foldText } from "../../store/layers/word-pattern.ts";
import { listDistricts } from "../../store/town/districts.ts";
import { MAX_SUBSCRIBERS, type Wish } from "./subscribe.ts";

const ADDRESS = /[^\s<>(),;:"]+@[^\s<>(),;:"]+/g;

type Area = { file: string; name: string };

/** Reads a table with a column of e-mail addresses and one of areas. Each is known by its values, not its heading. */
export const readSubscribers = inPool(import.meta.url, read, READING_FILES);

async function read(sql: Sql, path: string): Promise<{ subscribers: Wish["subscribers"]; notes: string[] }> {
  const file = basename(path);
  const sets = (await readFeatures(path)).sets.filter((set) => columnsWithAddresses(set).length);
  const [set] = sets;
  if (!set) throw new UsageError(`${file} has no e-mail address below its row of headings.`);
  if (sets.length > 1) throw new UsageError(`${file} has e-mail addresses on several sheets. Keep only one.`);
  if (set.features.length > MAX_SUBSCRIBERS)
    throw new UsageError(`${file} has more than ${MAX_SUBSCRIBERS} rows, which is the limit.`);
  const heading = columnsOf(set).find((column) => column.includes("@"));
  if (heading)
    throw new UsageError(`${file} begins with ${heading}. Give it a first row of headings, such as Ward and E-mail.`);
  const mailColumns = columnsWithAddresses(set);
  const { column, areas } = areaColumnOf(file, set, mailColumns, await listDistricts(sql));

  const [subscribers, notes]: [Wish["subscribers"], string[]] = [[], []];
  for (const [at, row] of set.features.entries()) {
    const [where, written] = [`${file}, row ${row.line ?? at + 2}`, textAt(row, column)];
    const cells = mailColumns.map((one) => textAt(row, one)).filter(Boolean);
    const addresses = cells.flatMap((cell) => cell.match(ADDRESS) ?? [cell]);
    const wrong = addresses.find((address) => !z.email().safeParse(address).success);
    if (wrong) throw new UsageError(`${where}: "${wrong}" is not an e-mail address.`);
    if (!addresses.length) notes.push(`${where} has no e-mail address, so nobody hears of ${written || "it"}.`);
    const named = areasIn(written, areas);
    if (addresses.length && !named) {
      const known = areas.map(({ name }) => name).join(", ");
      throw new UsageError(
        `${where}: ${written ? `"${written}" is no area` : "the area is missing"}. Those of ${areas[0]?.file} are: ${known}.`,
      );
    }
    for (const address of addresses)
      subscribers.push({ address, areas: (named ?? []).map(({ file, name }) => `${file}/${name}`) });
  }
  return { subscribers, notes };
}

function columnsWithAddresses(set: FeatureSet): string[] {
  return columnsOf(set).filter((column) => set.features.some((row) => textAt(row, column).match(ADDRESS)));
}

/** The column and the town's file that fit each other best. Wards and precincts may both be numbered, so the heading breaks a tie. */
function areaColumnOf(file: string, set: FeatureSet, others: string[], all: Area[]): { column: string; areas: Area[] } {
  const pairs = columnsOf(set)
    .filter((column) => !others.includes(column))
    .flatMap((column) =>
      [...new Set(all.map((area) => area.file))].map((areaFile) => {
        const areas = all.filter((area) => area.file === areaFile);
        const fitting = set.features.filter((row) => areasIn(textAt(row, column), areas)).length;
        const isNamed = (foldText(column).match(/\p{L}{4}/gu) ?? []).some((stem) => foldText(areaFile).includes(stem));
        return { column, areas, fit: fitting && fitting + Number(isNamed) / 2 };
      }),
    )
    .filter(({ fit }) => fit)
    .sort((a, b) => b.fit - a.fit);
  const [best, second] = pairs;
  if (!best)
    throw new UsageError(`No column of ${file} names the town's areas. Add a file of them on the Town screen first.`);
  if (second?.fit !== best.fit) return best;
  const [one, other] = [best, second].map(({ column, areas }) => `"${column}" as ${areas[0]?.file}`);
  throw new UsageError(
    `${file} could be read with ${one}, or with ${other}. Head the column with the name of its areas' file.`,
  );
}

/** "3", "Ward 3" and "03" are one area, and "3; 4" two. Nothing, if any part is none. */
function areasIn(cell: string, areas: Area[]): Area[] | undefined {
  const plain = (text: string): string =>
    foldText(text)
      .replace(/\b0+(?=\d)/g, "")
      .trim();
  const find = (text: string): Area | undefined =>
    areas.find((area) => [area.name, areaLabel(area)].map(plain).includes(plain(text))) ??
    areas.find(({ name }) => /^\p{L}+\.? \d+$/u.test(text.trim()) && plain(name) === plain(text.replace(/\D+/, "")));
  const found = find(cell) ? [find(cell)] : cell.split(/[,;]| and /).map(find);
  return found.every((area) => area !== undefined) ? found : undefined;
}
