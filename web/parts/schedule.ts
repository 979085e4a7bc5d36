import cronstrue from "cronstrue";

export type Frequency = "manual" | "hourly" | "daily" | "weekdays" | "weekly" | "monthly" | "custom";

/** A schedule as a person chooses it. */
export interface Plan {
  frequency: Frequency;
  hour: number;
  minute: number;
  /** From 0, which is Sunday. */
  weekday: number;
  dayOfMonth: number;
}

export const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
/** Every month has this day. */
export const LAST_SURE_DAY = 28;

const USUAL: Plan = { frequency: "daily", hour: 3, minute: 0, weekday: 1, dayOfMonth: 1 };
const PLAIN: Frequency[] = ["hourly", "daily", "weekdays", "weekly", "monthly"];

/** `0 3 * * 1` as "Every Monday at 03:00". With a time zone, that follows in brackets. */
export function scheduleInWords(cron: string | undefined | null, timezone?: string): string {
  const plan = planOf(cron);
  const time = timeOf(plan);
  const words: Record<Frequency, () => string> = {
    manual: () => "Only when started by hand",
    hourly: () => (plan.minute ? `Every hour, at ${plan.minute} past` : "Every hour"),
    daily: () => `Every day at ${time}`,
    weekdays: () => `Monday to Friday at ${time}`,
    weekly: () => `Every ${WEEKDAYS[plan.weekday]} at ${time}`,
    monthly: () => `On day ${plan.dayOfMonth} of every month at ${time}`,
    custom: () => describeCron(cron ?? "") ?? `On the schedule ${cron}`,
  };
  return words[plan.frequency]() + (cron && timezone ? ` (${timezone.replaceAll("_", " ")})` : "");
}

/** Nothing, if it is not five cron fields. */
export function describeCron(cron: string): string | undefined {
  try {
    return fieldsOf(cron).length === 5 ? cronstrue.toString(cron, { use24HourTimeFormat: true }) : undefined;
  } catch {
    return undefined;
  }
}

export function planOf(cron: string | undefined | null): Plan {
  if (!cron) return { ...USUAL, frequency: "manual" };
  const fields = fieldsOf(cron);
  const number = (at: number, least: number, most: number, usual: number): number =>
    /^\d+$/.test(fields[at] ?? "") ? Math.min(Math.max(Number(fields[at]), least), most) : usual;
  const plan = {
    minute: number(0, 0, 59, USUAL.minute),
    hour: number(1, 0, 23, USUAL.hour),
    dayOfMonth: number(2, 1, LAST_SURE_DAY, USUAL.dayOfMonth),
    weekday: number(4, 0, 6, USUAL.weekday),
  };
  const frequency = PLAIN.find((frequency) => cronOf({ ...plan, frequency }) === fields.join(" "));
  return { ...plan, frequency: frequency ?? "custom" };
}

export function cronOf({ frequency, minute, hour, weekday, dayOfMonth }: Plan): string | undefined {
  const time = `${minute} ${hour}`;
  return {
    manual: undefined,
    hourly: `${minute} * * * *`,
    daily: `${time} * * *`,
    weekdays: `${time} * * 1-5`,
    weekly: `${time} * * ${weekday}`,
    monthly: `${time} ${dayOfMonth} * *`,
    custom: `${time} * * *`,
  }[frequency];
}

export function timeOf({ hour, minute }: Plan): string {
  return [hour, minute].map((part) => String(part).padStart(2, "0")).join(":");
}

function fieldsOf(cron: string): string[] {
  return cron.trim().split(/\s+/);
}
