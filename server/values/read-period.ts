import { remember } from "../lib/collections.ts";
import type { Reading } from "../model/source/run.ts";
import { type DateParts, readDateParts } from "./dates.ts";
import { findTimes } from "./times.ts";

/** When something begins and, for a range, ends: as `2027-03-07`, `2027-03-07T19:30:00` or `19:30:00`. */
export interface Period {
  start: string;
  end?: string;
}

/** As Windows reads two digits, unless the field is of things past. */
export const USUAL_LATEST_YEAR = 2049;
const MAX_LENGTH = 100;
const DAY_MS = 86_400_000;
const SPREADSHEET_EPOCH_MS = Date.UTC(1899, 11, 30);
const SERIAL = /^[1-6]\d{4}([.,]\d+)?$/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)$/;
const EPOCH_MS = /^1\d{12}$/;
const TIMESTAMP = /^(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d)(:\d\d)?(?:[.,]\d+)? ?(Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)?$/i;
const SHORT_YEAR = /^(\d\d?[-/.](?:\d\d?|\p{L}{3,4})[-/.])(\d\d)$/u;
const RANGE_MARK = /\s*[–—]\s*|\s+(?:-{1,2}|to|through|thru|until|till|bis|au|al?|até)\s+|-|(?<=\d)\/(?=\d{4}-)/gi;
const BEFORE_TIME = /[\s,|·]+(?:(?:at|from|às|à|um|a las|[-–@]) )?$/i;

/** Reads a value of a column of dates. There, a spreadsheet's day number and a year of two digits are dates too. */
export function readPeriod(written: string, reading: Reading): Period | undefined {
  const text = written.trim();
  if (text.length > MAX_LENGTH || !/\d/.test(text)) return undefined;
  const start = momentIn(text, reading);
  if (start) return { start };
  return withTimes(text, reading) ?? rangeIn(text, reading);
}

/** Reads `7 pm`, or `5-7 pm`. */
export function readTimes(written: string, { locale }: Reading): Period | undefined {
  const text = written.trim();
  const [from, to, more] = text.length > MAX_LENGTH ? [] : findTimes(text, locale);
  if (from?.start !== 0 || (to ?? from).end !== text.length || more || !from.typed || (to && !to.typed))
    return undefined;
  if (to && text.slice(from.end, to.start).replace(RANGE_MARK, "").trim()) return undefined;
  const seconds = /\d:\d\d(:\d\d)/.exec(from.text)?.[1] ?? ":00";
  return { start: `${from.typed.value}${seconds}`, end: to?.typed && `${to.typed.value}:00` };
}

/** Whether a bare number could be a date, as spreadsheets and data services write one. */
export function isDayNumber(text: string): boolean {
  return [SERIAL, COMPACT, EPOCH_MS].some((form) => form.test(text));
}

function momentIn(text: string, reading: Reading): string | undefined {
  if (EPOCH_MS.test(text)) return onTheClock(Number(text), reading.zone);
  if (SERIAL.test(text)) {
    const moment = SPREADSHEET_EPOCH_MS + Math.round(Number(text.replace(",", ".")) * 86_400) * 1000;
    return new Date(moment).toISOString().slice(0, moment % DAY_MS ? 19 : 10);
  }
  const [stamp, year, month, day, clock, seconds = ":00", offset] = TIMESTAMP.exec(text) ?? [];
  if (!stamp) return isoOf(partsIn(text.replace(COMPACT, "$1-$2-$3"), reading));
  const local = `${year}-${month}-${day}T${clock}${seconds}`;
  if (!isoOf(partsIn(local.slice(0, 10), reading)) || Number.isNaN(Date.parse(`${local}Z`))) return undefined;
  if (!offset) return local;
  const [, hours = "+00", minutes = "00"] = /([-+]\d\d):?(\d\d)?/.exec(offset) ?? [];
  return onTheClock(Date.parse(`${local}${hours}:${minutes}`), reading.zone);
}

/** A day, and then a time or a range of times. */
function withTimes(text: string, reading: Reading): Period | undefined {
  // A column of dates and times that says nothing of the afternoon has a clock of 24 hours.
  const [, date, hour = "", rest] = /^(\S+) (\d\d?)(:\d\d(?::\d\d)?)$/.exec(text) ?? [];
  const at = findTimes(text, reading.locale)[0]?.start;
  const day = at && momentIn(date ?? text.slice(0, at).replace(BEFORE_TIME, ""), reading);
  if (!day || day.includes("T")) return undefined;
  if (date && Number(hour) < 24) return { start: `${day}T${`${hour.padStart(2, "0")}${rest}:00`.slice(0, 8)}` };
  const times = readTimes(text.slice(at), reading);
  // "March 7, 2027, 7:30" still has its day.
  if (!times) return rangeIn(text, reading) ?? { start: day };
  const lastDay =
    times.end && times.end < times.start ? new Date(Date.parse(day) + DAY_MS).toISOString().slice(0, 10) : day;
  return { start: `${day}T${times.start}`, end: times.end && `${lastDay}T${times.end}` };
}

function rangeIn(text: string, reading: Reading): Period | undefined {
  for (const { index, 0: mark } of text.matchAll(RANGE_MARK)) {
    const [from, to] = [text.slice(0, index).replace(/^(from|de|du|vom|del) /i, ""), text.slice(index + mark.length)];
    const period = between(from, to, reading);
    if (period?.end && period.start <= period.end) return period;
  }
  return undefined;
}

/** One end of a range may leave its month or its year to the other: `March 3-5, 2027`, `28 Nov - 9 Jan 2027`. */
function between(from: string, to: string, reading: Reading): Period | undefined {
  const wholeOf = (end: string): string | undefined =>
    isDayNumber(end)
      ? undefined
      : (momentIn(end, reading) ?? (/:|[ap]m/i.test(end) ? oneTimeIn(end, reading) : undefined));
  const [start, end] = [wholeOf(from), wholeOf(to)];
  if (start && end) return { start, end };
  const [, day, year] = /^(\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/.exec(to) ?? [];
  const first = /^\d\d?(st|nd|rd|th|\.)?$/.test(from) ? { day: Number.parseInt(from, 10) } : partsIn(from, reading);
  const last = day ? { month: first?.month, day: Number(day), year: Number(year) } : partsIn(to, reading);
  if (!first?.day || !last?.year || !last.month) return undefined;
  const month = first.month ?? last.month;
  const opening = isoOf({ year: first.year ?? last.year - Number(month > last.month), month, day: first.day });
  return opening ? { start: opening, end: isoOf(last) } : undefined;
}

function oneTimeIn(text: string, reading: Reading): string | undefined {
  return findTimes(text, reading.locale).length === 1 && !/\d{4}.*\d{4}/.test(text)
    ? withTimes(text, reading)?.start
    : undefined;
}

function partsIn(text: string, { locale, latestYear = USUAL_LATEST_YEAR }: Reading): DateParts | undefined {
  const inFull = (_: string, rest: string, digits: string): string =>
    rest + (latestYear - ((latestYear - Number(digits)) % 100));
  return readDateParts(text.replace(SHORT_YEAR, inFull), locale);
}

function isoOf({ year, month, day }: DateParts = {}): string | undefined {
  const date = year && month && day ? new Date(Date.UTC(year, month - 1, day)) : undefined;
  return date?.getUTCDate() === day ? date?.toISOString().slice(0, 10) : undefined;
}

const clocks = new Map<string, Intl.DateTimeFormat>();

function onTheClock(moment: number, timeZone: string | undefined): string | undefined {
  if (!timeZone) return undefined;
  // Swedish writes dates as ISO does.
  const make = (): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "medium" });
  return remember(clocks, timeZone, make).format(moment).replace(" ", "T");
}
