import { Anchor, Badge, Card, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Finding, Match } from "../../../server/model/analysis/finding.ts";
import { at, withQuery } from "../../api.ts";
import { PinMap } from "../../parts/pin-map.tsx";
import { useCan } from "../../parts/session.tsx";
import { Origin } from "../../places/origin.tsx";
import { OutcomeBadge } from "./outcomes.tsx";
import { RulingForm } from "./ruling-form.tsx";

interface Props {
  path: string;
  layer: string;
  finding: Finding;
  onReviewed(): void;
}

export function FindingDetails({ path, layer, finding, onReviewed }: Props): ReactNode {
  const { id, name, address, licence, outcome, reason, match, nearMisses, pin, placeId, copies, isGone, geoReason } =
    finding;
  const canPlace = useCan("editor") && !isGone;
  const where = placeId ? at`/places/${placeId}` : canPlace && address && withQuery("/review", { address });
  return (
    <Card component="section" aria-label="The finding">
      <Stack gap="sm">
        <div>
          <Group justify="space-between" wrap="nowrap">
            <Title order={2} size="h4">
              {name || address || "No name or address"}
            </Title>
            <OutcomeBadge outcome={outcome} />
          </Group>
          <Text size="sm" mb={2}>
            {where ? (
              <Anchor component={Link} href={where} inherit underline="always">
                {address || "This place"}
              </Anchor>
            ) : (
              address
            )}
            {!pin && " (no pin)"} · {licence ? `shows licence ${licence}` : "shows no licence number"}
          </Text>
          <Origin listing={finding} layer={isGone ? undefined : layer} />
          {isGone && (
            <Text size="sm" mt={4}>
              The listing has gone. This is the finding as it was confirmed.
            </Text>
          )}
          {copies.length > 0 && (
            <Text size="xs" c="dimmed" mt={4}>
              Also listed as: {copies.map((copy) => `${copy.address} (${copy.source})`).join("; ")}
            </Text>
          )}
        </div>
        <Paper bg="gray.0" p="sm">
          <Text size="sm" fw={600} mb="xs">
            {reason}
          </Text>
          <RulingForm key={id} path={path} finding={finding} onReviewed={onReviewed} />
        </Paper>
        {geoReason.startsWith("blurred") && outcome === "cannot-tell" ? (
          <Rows title="Rows that it may be" rows={[match ?? [], nearMisses].flat()} />
        ) : (
          <>
            <Rows title="The register's row" rows={match ? [match] : []} />
            <Rows title="Near misses in the register" rows={nearMisses} />
          </>
        )}
      </Stack>
      {pin && (
        <Card.Section mt="md">
          <PinMap pin={pin} height={220} />
        </Card.Section>
      )}
    </Card>
  );
}

function Rows({ title, rows }: { title: string; rows: Match[] }): ReactNode {
  if (!rows.length) return null;
  return (
    <Stack gap={6}>
      <Title order={3} size="h6">
        {title}
      </Title>
      {rows.map(({ id, name, licence, address, standing, evidence }) => (
        <Paper key={id} withBorder px="sm" py={8}>
          <Text size="sm" fw={500}>
            {[licence, name].filter(Boolean).join(" · ")}
          </Text>
          <Text size="xs" c="dimmed">
            {address || "No address"} · It {standing.note}
          </Text>
          <Group gap={4} mt={4}>
            {evidence.map(({ note, agrees }) => (
              <Badge
                key={note}
                color={agrees ? "teal" : "gray"}
                fw={500}
                leftSection={agrees ? <Check size={11} /> : <X size={11} />}
              >
                {note}
              </Badge>
            ))}
          </Group>
        </Paper>
      ))}
    </Stack>
  );
}
