import { DateTime } from "luxon";

/** The moment that an ISO date or time stands for. With no offset of its own, it is read on the zone's clocks. */
export function momentIn(zone: string, text: string, edge: "start" | "end" = "start"): string {
  const time = DateTime.fromISO(text, { zone });
  return (text.includes("T") || edge === "start" ? time : time.endOf("day")).toJSDate().toISOString();
}

/** As `2026-12-31 20:00 EST`. */
export function clockIn(zone: string, time: string | Date): string {
  return DateTime.fromJSDate(new Date(time), { zone }).toFormat("yyyy-MM-dd HH:mm ZZZZ", { locale: "en-US" });
}
