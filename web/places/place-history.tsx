import { Anchor, Card, Text, Timeline, Title } from "@mantine/core";
import { LogIn, LogOut, type LucideIcon, Minus, Pencil, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Place, PlaceEvent } from "../../server/model/analysis/place.ts";
import { labelOf } from "../../server/model/layer/label.ts";
import { at } from "../api.ts";
import { dateOf, textOf } from "../parts/wording.ts";
import { useShownPart } from "./shown-part.tsx";

const CHANGES: Record<PlaceEvent["change"], [words: string, icon: LucideIcon]> = {
  added: ["Listed", Plus],
  changed: ["Changed", Pencil],
  "moved-here": ["Moved here", LogIn],
  "moved-away": ["Moved away", LogOut],
  gone: ["No longer listed", Minus],
};

export function PlaceHistory({ place: { events, truncated } }: { place: Place }): ReactNode {
  const [shown, more] = useShownPart(events);
  return (
    <Card component="section" aria-label="History">
      <Title order={2} size="h5" mb="sm">
        History
      </Title>
      <Timeline bulletSize={20} lineWidth={1}>
        {shown.map(({ at: time, change, feature, layer, name, fields = [], to }) => {
          const [words, Icon] = CHANGES[change];
          return (
            <Timeline.Item key={time + change + feature} bullet={<Icon size={12} aria-hidden />} mt={0} pb="sm">
              <Text size="sm" fw={500}>
                {name}
              </Text>
              <Text size="xs" c="dimmed">
                {words} · {labelOf(layer)} · {dateOf(time)}
              </Text>
              {fields.map(({ field, before, after }) => (
                <Text key={field} size="xs" lineClamp={3}>
                  {labelOf(field)}: {textOf(before) || "nothing"} → {textOf(after) || "nothing"}
                </Text>
              ))}
              {to && (
                <Anchor component={Link} href={at`/places/${to.id}`} size="xs" underline="always">
                  To {to.address || "a point with no address"}
                </Anchor>
              )}
            </Timeline.Item>
          );
        })}
      </Timeline>
      {more}
      {truncated && (
        <Text size="xs" c="dimmed">
          The oldest listings are left out. An export as of an earlier date has them.
        </Text>
      )}
    </Card>
  );
}
