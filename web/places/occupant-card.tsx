import { Badge, Button, Card, Checkbox, Group, Text, Title } from "@mantine/core";
import { Link2, Link2Off, Split } from "lucide-react";
import type { ReactNode } from "react";
import type { Link } from "../../server/model/analysis/listing.ts";
import type { PlaceListing, PlaceOccupant } from "../../server/model/analysis/place.ts";
import { labelOf } from "../../server/model/layer/label.ts";
import { dateOf, textOf } from "../parts/wording.ts";
import { Origin } from "./origin.tsx";

interface Props {
  occupant: PlaceOccupant;
  isTicked: boolean;
  /** Each is left out for someone who may not. */
  onTick?(isOn: boolean): void;
  onSplit?(feature: string): void;
}

/** One business or home: its listings, and why they are taken to be one. */
export function OccupantCard({ occupant, isTicked, onTick, onSplit }: Props): ReactNode {
  const { name, unit, current, saysClosed, listings, ties, splits } = occupant;
  const by = ({ decidedBy, decidedAt }: Link): string => `by ${decidedBy} on ${dateOf(decidedAt)}`;
  const merged = ties.map(({ evidence, link }) =>
    link ? `Joined ${by(link)}` : `Merged: ${["same address", ...evidence].join(", ")}`,
  );
  const notes = [
    ...[...new Set(merged)].map((note) => ({ note, Icon: Link2 })),
    ...[...new Set(splits.map(by))].map((who) => ({ note: `Split from another listing ${who}`, Icon: Link2Off })),
  ];
  return (
    <Card component="article" aria-label={name} p={0}>
      <Group gap="xs" px="md" py="sm">
        {onTick && (
          <Checkbox aria-label={`Join ${name}`} checked={isTicked} onChange={({ target }) => onTick(target.checked)} />
        )}
        <Title order={2} size="h5">
          {name}
        </Title>
        {unit && <Badge color="blue">{/^\d/.test(unit) ? `Unit ${unit}` : unit}</Badge>}
        {!current && <Badge color="gray">{saysClosed ?? "No longer listed"}</Badge>}
        {current && saysClosed && <Badge color="orange">Listed, but a source says “{saysClosed}”</Badge>}
      </Group>
      {listings.map((listing) => (
        <Listed key={listing.id} listing={listing} onSplit={listings.length > 1 ? onSplit : undefined} />
      ))}
      {notes.length > 0 && (
        <ul className="place-ties">
          {notes.map(({ note, Icon }) => (
            <li key={note}>
              <Icon size={14} aria-hidden />
              {note}
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

function Listed({ listing, onSplit }: { listing: PlaceListing; onSplit?: Props["onSplit"] }): ReactNode {
  const { id, layer, record, firstSeen, lastSeen, current } = listing;
  return (
    <div className="place-listing">
      <Group gap="xs">
        <Text size="sm" fw={600}>
          {labelOf(layer)}
        </Text>
        <Text size="xs" c="dimmed" flex={1}>
          {current ? `Since ${dateOf(firstSeen)}` : `${dateOf(firstSeen)} to ${dateOf(lastSeen)}`}
        </Text>
        {onSplit && (
          <Button size="compact-xs" variant="subtle" leftSection={<Split size={13} />} onClick={() => onSplit(id)}>
            Split off
          </Button>
        )}
      </Group>
      <dl>
        {Object.entries(record).map(([field, value]) => (
          <div key={field}>
            <dt>{labelOf(field)}</dt>
            <dd>{textOf(value)}</dd>
          </div>
        ))}
      </dl>
      <Origin listing={listing} layer={current ? layer : undefined} />
    </div>
  );
}
