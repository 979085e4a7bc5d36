import { CronExpressionParser } from "cron-parser";
import { DateTime } from "luxon";

const HOURS_IN_A_DAY = 24;
// No clock has been put back by more than this.
const LONGEST_SHIFT = { hours: 3 };

/**
 * The next times of a cron schedule on a zone's clocks. A time that the clocks skip runs at the first one after it. A
 * time that they show twice runs once, unless the schedule runs every hour.
 */
export function dueTimes(cron: string, zone: string, after: Date, count: number): Date[] {
  const onTheClock = (time: DateTime): Date => time.setZone(zone).setZone("UTC", { keepLocalTime: true }).toJSDate();
  const from = DateTime.fromJSDate(after);
  const earliest = Math.min(+onTheClock(from), +onTheClock(from.plus(LONGEST_SHIFT)) - LONGEST_SHIFT.hours * 3_600_000);
  // In UTC every day has each of its times once, so the library's own rules for changes of clock never apply.
  const readings = CronExpressionParser.parse(cron, { tz: "UTC", currentDate: new Date(earliest) });
  const isHourly = readings.fields.hour.values.length === HOURS_IN_A_DAY;
  let times: number[] = [];
  for (;;) {
    const moments = momentsOf(DateTime.fromJSDate(readings.next().toDate(), { zone: "UTC" }), zone);
    if ((moments[0] as number) > (times[count - 1] ?? Infinity)) return times.map((time) => new Date(time));
    const due = (isHourly ? moments : moments.slice(0, 1)).filter((time) => time > +after);
    times = [...new Set([...times, ...due])].sort((a, b) => a - b).slice(0, count);
  }
}

/** When the zone's clocks show this reading: once, or twice. If never, when they next show any. */
function momentsOf(reading: DateTime, zone: string): number[] {
  const time = reading.setZone(zone, { keepLocalTime: true });
  if (time.hour !== reading.hour || time.minute !== reading.minute)
    return momentsOf(reading.plus({ minutes: 1 }), zone);
  return time
    .getPossibleOffsets()
    .map(Number)
    .sort((a, b) => a - b);
}
