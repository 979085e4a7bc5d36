import type { Geocoding, Location } from "../../model/town/geocoding.ts";
import { describeReason } from "../../model/town/reasons.ts";
import { counted, say, table } from "./say.ts";

const STATUSES: Geocoding["status"][] = ["matched", "approximate", "ambiguous", "unmatched"];
const PROGRESS_INTERVAL_MS = 2000;

/** A result with its working. */
export function explain(geocoding: Geocoding): string {
  const { status, reason, score, evidence, unit } = geocoding;
  const locations = status === "ambiguous" ? geocoding.rivals : status === "unmatched" ? [] : [geocoding.location];
  const describe = ({ address, precision, lon, lat, parcel }: Location): string =>
    `  ${address} (${precision}) at lon ${lon}, lat ${lat}${parcel ? `, parcel ${parcel}` : ""}`;
  const signed = (penalty: number): string =>
    penalty ? `${penalty > 0 ? "-" : "+"}${Math.abs(penalty).toFixed(2)}` : "";
  return [
    `${status} (${reason}): ${describeReason(reason)}`,
    ...[...locations, ...((status === "matched" && geocoding.others) || [])].map(describe),
    ...(unit ? [`  unit: ${unit}`] : []),
    ...evidence.map(({ note, penalty }) => `${signed(penalty).padStart(7)}  ${note}`),
    `${score.toFixed(2).padStart(7)}  score`,
  ].join("\n");
}

/** Counts results by status and reason, and tells the user now and then how far the work has come. */
export class Tally {
  readonly #counts = new Map(STATUSES.map((status) => [status, new Map<string, number>()]));
  #total = 0;
  #reportedAt = Date.now();

  add(results: Geocoding[]): void {
    for (const { status, reason } of results) {
      const reasons = this.#counts.get(status);
      reasons?.set(reason, (reasons.get(reason) ?? 0) + 1);
    }
    this.#total += results.length;
    if (Date.now() - this.#reportedAt < PROGRESS_INTERVAL_MS) return;
    this.#reportedAt = Date.now();
    say(`${counted(this.#total, "row")} so far…`);
  }

  summary(): string {
    const rows = [...this.#counts].flatMap(([status, reasons]) =>
      [...reasons]
        .sort((a, b) => b[1] - a[1])
        .map(([reason, count]) => [`  ${count.toLocaleString("en")}`, status, reason, describeReason(reason)]),
    );
    const matched = [...(this.#counts.get("matched")?.values() ?? [])].reduce((sum, count) => sum + count, 0);
    return `${counted(this.#total, "row")}, ${matched.toLocaleString("en")} with a pin\n${table(rows)}`.trimEnd();
  }
}
