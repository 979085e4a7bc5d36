import { Group, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import {
  cronOf,
  describeCron,
  type Frequency,
  LAST_SURE_DAY,
  type Plan,
  planOf,
  scheduleInWords,
  timeOf,
  WEEKDAYS,
} from "./schedule.ts";

export interface Schedule {
  /** With none, the source runs only when a person starts it. */
  cron: string | undefined;
  timezone: string;
}

const FREQUENCIES: { value: Frequency; label: string }[] = [
  { value: "hourly", label: "Every hour" },
  { value: "daily", label: "Every day" },
  { value: "weekdays", label: "Monday to Friday" },
  { value: "weekly", label: "Every week" },
  { value: "monthly", label: "Every month" },
  { value: "manual", label: "Only when I start it" },
  { value: "custom", label: "Another schedule (cron)" },
];

/** Chooses a schedule in plain words. */
export function SchedulePicker({ cron, timezone, onChange }: Schedule & { onChange(to: Schedule): void }): ReactNode {
  // A cron that is being typed passes through plain schedules, and must not lose its box there.
  const [isTyping, setTyping] = useState(false);
  const plan = planOf(cron);
  const frequency = isTyping ? "custom" : plan.frequency;
  const change = (changes: Partial<Plan>): void => onChange({ cron: cronOf({ ...plan, ...changes }), timezone });
  const isBroken = frequency === "custom" && !describeCron(cron ?? "");

  function choose(chosen: Frequency): void {
    setTyping(chosen === "custom");
    if (chosen !== "custom" || !cron) change({ frequency: chosen });
  }

  return (
    <Stack gap={6}>
      <Group gap="xs" align="flex-start">
        <NativeSelect
          label="How often"
          data={FREQUENCIES}
          value={frequency}
          onChange={(event) => choose(event.target.value as Frequency)}
        />
        {frequency === "custom" ? (
          <TextInput
            label="Cron fields"
            value={cron ?? ""}
            error={isBroken && "Give minute, hour, day, month and weekday, such as 0 */6 * * *"}
            onChange={(event) => {
              setTyping(true);
              onChange({ cron: event.target.value || undefined, timezone });
            }}
          />
        ) : (
          <When plan={plan} onChange={change} />
        )}
        {frequency !== "manual" && (
          <NativeSelect
            label="Time zone"
            maw={220}
            data={timezonesWith(timezone)}
            value={timezone}
            onChange={(event) => onChange({ cron, timezone: event.target.value })}
          />
        )}
      </Group>
      {!isBroken && (
        <Text size="sm" c="dimmed" aria-live="polite">
          {scheduleInWords(cron, timezone)}.
        </Text>
      )}
    </Stack>
  );
}

function When({ plan, onChange }: { plan: Plan; onChange(changes: Partial<Plan>): void }): ReactNode {
  if (plan.frequency === "manual" || plan.frequency === "hourly") return null;
  const hours = Array.from({ length: 24 }, (_, hour) => timeOf({ ...plan, hour, minute: 0 }));
  return (
    <>
      {plan.frequency === "weekly" && (
        <NativeSelect
          label="On"
          data={WEEKDAYS.map((label, weekday) => ({ label, value: String(weekday) }))}
          value={plan.weekday}
          onChange={(event) => onChange({ weekday: Number(event.target.value) })}
        />
      )}
      {plan.frequency === "monthly" && (
        <NativeSelect
          label="On day"
          data={Array.from({ length: LAST_SURE_DAY }, (_, day) => String(day + 1))}
          value={plan.dayOfMonth}
          onChange={(event) => onChange({ dayOfMonth: Number(event.target.value) })}
        />
      )}
      <NativeSelect
        label="At"
        data={[...new Set([...hours, timeOf(plan)])].sort()}
        value={timeOf(plan)}
        onChange={(event) => {
          const [hour, minute] = event.target.value.split(":").map(Number);
          onChange({ hour, minute });
        }}
      />
    </>
  );
}

function timezonesWith(timezone: string): { value: string; label: string }[] {
  const zones = [...new Set(["UTC", timezone, ...Intl.supportedValuesOf("timeZone")])].sort();
  return zones.map((value) => ({ value, label: value.replaceAll("_", " ") }));
}
