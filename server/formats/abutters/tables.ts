import { tableNames } from "../../model/layer/layer-columns.ts";
import { addresseesOf, type DatedAbutters, statementOf } from "../../model/town/abutter-notice.ts";
import type { Abutter, Owner } from "../../model/town/abutters.ts";
import { csvLines } from "../csv-line.ts";

type Row = (string | number | null)[];

const METRES_PER_FOOT = 0.3048;
const MAX_COLUMN_CHARACTERS = 60;
/** A long list of parcels runs on over several rows, since a cell has a limit. */
const PIECE_OF_TEXT = /.{1,1000}(?: |$)|.{1000}/gs;

export function abuttersCsv(list: DatedAbutters): string {
  // Without the byte-order mark, Excel reads UTF-8 as its own code page.
  return `\uFEFF${csvLines(abutterRows(list))}`;
}

/** The list, the owners for a mail merge, and what it was made from. Every text is stored as text. */
export async function abuttersWorkbook(list: DatedAbutters): Promise<Uint8Array> {
  const { utils, write } = await import("@e965/xlsx");
  const about = statementOf(list).flatMap(([heading, text]) =>
    (text.match(PIECE_OF_TEXT) ?? [""]).map((piece) => [heading, piece]),
  );
  const book = utils.book_new();
  for (const [name, rows] of Object.entries({ Abutters: abutterRows(list), Letters: letterRows(list), About: about })) {
    const widthOf = (at: number): number => rows.reduce((most, row) => Math.max(most, String(row[at] ?? "").length), 0);
    const widths = rows[0]?.map((_, at) => ({ wch: Math.min(widthOf(at), MAX_COLUMN_CHARACTERS) + 2 }));
    utils.book_append_sheet(book, { ...utils.aoa_to_sheet<Row[number]>(rows), "!cols": widths }, name);
  }
  return write(book, { type: "buffer", bookType: "xlsx", bookSST: true, compression: true });
}

/** A row for each owner of each lot, and one for a lot that has none. The assessor's own columns come last. */
function abutterRows({ abutters, within, withoutOwner }: DatedAbutters): Row[] {
  const isInFeet = !/m$/.test(within);
  const own = ["parcel", "address", "metres", ...(isInFeet ? ["feet"] : []), "owner", "mailing_address", "note"];
  const joined = [...new Set(abutters.flatMap(({ owners }) => owners.flatMap(({ columns }) => Object.keys(columns))))];
  const ownerless = new Set(withoutOwner);
  function rowOf({ parcel, address, metres, isAdded }: Abutter, owner?: Owner): Row {
    const notes = [
      isAdded && "Added",
      ownerless.has(parcel) && "No owner on file",
      owner?.mailingAddress.length === 0 && "No mailing address",
    ];
    return [
      ...[parcel, address, metres, ...(isInFeet ? [Math.round(metres / METRES_PER_FOOT)] : [])],
      ...[owner?.name ?? null, owner?.mailingAddress.join(", ") ?? null, notes.filter(Boolean).join("; ")],
      ...joined.map((heading) => owner?.columns[heading] ?? null),
    ];
  }
  const rows = abutters.flatMap((lot) =>
    lot.owners.length ? lot.owners.map((owner) => rowOf(lot, owner)) : [rowOf(lot)],
  );
  return [[...own, ...tableNames(joined, own)], ...rows];
}

function letterRows(list: DatedAbutters): Row[] {
  const addressees = addresseesOf(list);
  const lines = addressees.reduce((most, { mailingAddress }) => Math.max(most, mailingAddress.length), 1);
  const perLine = <Cell>(cellOf: (at: number) => Cell): Cell[] => Array.from({ length: lines }, (_, at) => cellOf(at));
  return [
    ["owner", ...perLine((at) => `address_${at + 1}`), "parcels"],
    ...addressees.map(({ name, mailingAddress, parcels }) => [
      name,
      ...perLine((at) => mailingAddress[at] ?? null),
      parcels.join(", "),
    ]),
  ];
}
