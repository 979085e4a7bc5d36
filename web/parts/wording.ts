import type { FieldValue } from "../../server/model/record.ts";

const AGE_UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

export function ago(time: string): string {
  const ageMs = Date.now() - Date.parse(time);
  const [unit, length] = AGE_UNITS.find(([, length]) => ageMs >= length) ?? [];
  return unit && length ? new Intl.RelativeTimeFormat("en").format(-Math.floor(ageMs / length), unit) : "just now";
}

let zone = "UTC";

/** The town's IANA time zone, or UTC while there is no town. The shell knows it before it shows a screen. */
export function townZone(): string {
  return zone;
}

export function setTownZone(name = "UTC"): void {
  zone = name;
}

/** By the town's clocks, which it names: "31 Dec 2026, 20:00 EST". */
export function dateAndTime(time: string): string {
  const moment = new Date(time);
  const clock = moment.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone: zone });
  return `${clock} ${moment.toLocaleString("en-US", { timeZone: zone, timeZoneName: "short" }).split(" ").at(-1)}`;
}

/** A moment's day in the town, or a bare date as it is. */
export function dateOf(time: string): string {
  return new Date(time).toLocaleDateString("en-GB", {
    dateStyle: "medium",
    timeZone: time.includes("T") ? zone : "UTC",
  });
}

/** A moment's day in the town, as in 2026-12-31. */
export function isoDayOf(time: string): string {
  return new Date(time).toLocaleDateString("sv", { timeZone: zone });
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A list has an item to a line, and a nested record its values in a row. */
export function textOf(value: FieldValue | undefined): string {
  if (typeof value !== "object") return value ?? "";
  return Object.values(value)
    .map(textOf)
    .join(Array.isArray(value) ? "\n" : ", ");
}
