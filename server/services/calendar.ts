import ICAL from "ical.js";
import { DateTime, IANAZone } from "luxon";
import type { RawFeature } from "../formats/read/feature-set.ts";
import { groupBy } from "../lib/group-by.ts";
import { messageOf } from "../model/errors.ts";
import { FetchError } from "../model/source/fetch-error.ts";
import { plainTextOf } from "./html-text.ts";
import { pointAt, type Rows, type Service } from "./service.ts";

type Event = InstanceType<typeof ICAL.Event>;
type Time = InstanceType<typeof ICAL.Time>;

/** An event that repeats gives a record for each time in this window. */
export const WINDOW = { daysBefore: 30, daysAfter: 365 };
/** Enough for an event that has been daily for fifty years. */
const MAX_OCCURRENCES = 20_000;

/** iCalendar. */
export const CALENDAR: Service = {
  name: "iCalendar",
  rowsIn({ text, url, at }): Rows | undefined {
    if (!/^\s*BEGIN:VCALENDAR/i.test(text)) return undefined;
    try {
      const calendar = new ICAL.Component(ICAL.parse(text.trim()));
      const zone = String(calendar.getFirstPropertyValue("x-wr-timezone") ?? "");
      const series = groupBy(calendar.getAllSubcomponents("vevent"), (one) => one.getFirstPropertyValue("uid") ?? one);
      const features = [...series.values()].flatMap((parts) => occurrencesOf(parts, zone, DateTime.fromJSDate(at)));
      const window = `An event that repeats is listed from ${WINDOW.daysBefore} days ago to ${WINDOW.daysAfter} days ahead.`;
      return {
        set: { features, notes: features.some(({ properties }) => properties?.occurrence) ? [window] : [] },
        title: String(calendar.getFirstPropertyValue("x-wr-calname") ?? ""),
        key: ["uid", "occurrence"],
        address: ["location"],
      };
    } catch (error) {
      throw new FetchError(`${url.origin}${url.pathname} is not a whole calendar: ${messageOf(error)}`);
    }
  },
};

/** `parts` share a UID: the event, and each of its times that has been changed. */
function occurrencesOf(parts: InstanceType<typeof ICAL.Component>[], zone: string, now: DateTime): RawFeature[] {
  const exceptions = parts.filter((part) => part.hasProperty("recurrence-id"));
  const masters = parts
    .filter((part) => !exceptions.includes(part))
    .map((part) => new ICAL.Event(part, { exceptions }));
  const once = (event: Event): RawFeature => featureOf(event, event.startDate, event.endDate, event.recurrenceId, zone);
  if (!masters.length) return exceptions.map((part) => once(new ICAL.Event(part, { exceptions: [] })));
  const [from, to] = [
    now.minus({ days: WINDOW.daysBefore }).toSeconds(),
    now.plus({ days: WINDOW.daysAfter }).toSeconds(),
  ];
  return masters.flatMap((event) => {
    if (!event.isRecurring() || !event.startDate) return [once(event)];
    const times: Time[] = [];
    const iterator = event.iterator();
    for (let time = iterator.next(); time && (time.toUnixTime() <= to || !times.length); time = iterator.next()) {
      if (times.push(time.clone()) > MAX_OCCURRENCES)
        throw new Error(`"${event.summary}" repeats over ${MAX_OCCURRENCES} times.`);
    }
    // A series with no time in the window is listed once, as an event that does not repeat is.
    const inWindow = times.filter((time) => time.toUnixTime() >= from);
    return (inWindow.length ? inWindow : times.slice(-1)).map((time) => {
      const { item, startDate, endDate } = event.getOccurrenceDetails(time);
      return featureOf(item, startDate, endDate, time, zone);
    });
  });
}

function featureOf(
  event: Event,
  start: Time | null,
  end: Time | null,
  occurrence: Time | null,
  zone: string,
): RawFeature {
  const { component } = event;
  const text = (name: string): string => String(component.getFirstPropertyValue(name) ?? "");
  const named = String(component.getFirstProperty("dtstart")?.getParameter("tzid") ?? zone);
  const [lat, lon] = text("geo").split(",");
  // A whole day's event ends, by the standard, on the day after its last.
  const last = end?.isDate && start && end.compare(start) > 0 ? end.clone().adjust(-1, 0, 0, 0) : end;
  const properties = {
    title: text("summary"),
    start: start && isoOf(start, named),
    end: last && start && last.compare(start) ? isoOf(last, named) : undefined,
    location: text("location"),
    status: text("status").toLowerCase(),
    description: plainTextOf(text("description")),
    categories: component.getAllProperties("categories").flatMap((property) => property.getValues()),
    contact: text("contact"),
    url: text("url"),
    uid: text("uid"),
    occurrence: occurrence && isoOf(occurrence, named),
  };
  return { geometry: pointAt(lon, lat), properties };
}

/** A zone that the file names but does not define is looked up by its name. With none, the time is the town's. */
function isoOf(time: Time, zone: string): string {
  const written = time.toString();
  if (time.isDate || written.endsWith("Z")) return written;
  const isDefined = time.zone.tzid !== "floating";
  const offset = `UTC${time.utcOffset() < 0 ? "-" : "+"}${new Date(Math.abs(time.utcOffset()) * 1000).toISOString().slice(11, 16)}`;
  if (!IANAZone.isValidZone(zone) && !isDefined) return written;
  return (
    DateTime.fromISO(written, { zone: IANAZone.isValidZone(zone) ? zone : offset }).toISO({
      suppressMilliseconds: true,
    }) ?? written
  );
}
