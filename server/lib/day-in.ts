import { remember } from "./collections.ts";

const formats = new Map<string, Intl.DateTimeFormat>();

/** The day that a moment falls on in a time zone, as `2026-12-31`. */
export function dayIn(timeZone: string, time: string | Date): string {
  return remember(formats, timeZone, () => new Intl.DateTimeFormat("sv", { timeZone })).format(new Date(time));
}
