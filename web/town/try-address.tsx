import { Button, Card, CloseButton, Group, Stack, Table, Text, TextInput } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { GeocodeJson } from "../../server/contract/geocoding.ts";
import { describeReason } from "../../server/model/town/reasons.ts";
import { onSubmitFields } from "../parts/form.ts";
import { Loaded } from "../parts/states.tsx";
import { StatusBadge } from "./status-badge.tsx";
import { forTheScreen } from "./words.ts";

interface Props {
  /** Missing until an address has been tried. */
  answer?: UseQueryResult<GeocodeJson>;
  onTry(address: string): void;
}

export function TryAddress({ answer, onTry }: Props): ReactNode {
  const [typed, setTyped] = useState("");
  return (
    <Stack gap="xs">
      <form onSubmit={onSubmitFields(() => onTry(typed.trim()))}>
        <Group gap="xs" align="flex-end" wrap="nowrap">
          <TextInput
            label="Try an address"
            placeholder="An address, a lot or a stretch of street"
            flex={1}
            leftSection={<Search size={16} />}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <Button type="submit" variant="default">
            Find
          </Button>
        </Group>
      </form>
      <div aria-live="polite">
        {answer && (
          <Loaded query={answer} what="the result">
            {(json) => <Verdict {...json} onClose={() => onTry("")} />}
          </Loaded>
        )}
      </div>
    </Stack>
  );
}

function Verdict({ geocoding, features, onClose }: GeocodeJson & { onClose(): void }): ReactNode {
  const { status = "unmatched", reason = "", score = 0, evidence = [], unit, others = [] } = geocoding;
  return (
    <Card component="section" aria-label="Result" p="sm">
      <Group justify="space-between" wrap="nowrap">
        <StatusBadge status={status} />
        <CloseButton size="sm" aria-label="Close the result" onClick={onClose} />
      </Group>
      {features.map(({ geometry, properties: { geocoding: found } }) => (
        <Text key={String(geometry.coordinates) + found.label} fw={600} mt={4}>
          {found.label}{" "}
          <Text span size="xs" c="dimmed">
            {inWords(found.precision)}
            {found.parcel && found.precision !== "lot" && `, parcel ${found.parcel}`}
            {unit && `, unit ${unit}`} ·{" "}
            {geometry.coordinates
              .toReversed()
              .map((degrees) => degrees.toFixed(6))
              .join(", ")}
          </Text>
        </Text>
      ))}
      {others.map(({ address, lon, lat, precision, parcel }) => (
        <Text key={`${address} ${lon} ${lat}`} fw={600}>
          {address}{" "}
          <Text span size="xs" c="dimmed">
            {inWords(precision)}
            {parcel && precision !== "lot" && `, parcel ${parcel}`}
          </Text>
        </Text>
      ))}
      <Text size="sm" mt={4}>
        {forTheScreen(describeReason(reason))} {status !== "matched" && "A listing with this address gets no pin."}
      </Text>
      {evidence.length > 0 && (
        <Table fz="xs" verticalSpacing={3} horizontalSpacing={0} mt="xs" aria-label="Evidence">
          <Table.Tbody>
            {evidence.map(({ note, penalty }) => (
              <Table.Tr key={note}>
                <Table.Td>{note}</Table.Td>
                <Table.Td ta="right" w={50}>
                  {penalty ? `${penalty > 0 ? "−" : "+"}${Math.abs(penalty).toFixed(2)}` : ""}
                </Table.Td>
              </Table.Tr>
            ))}
            <Table.Tr fw={600}>
              <Table.Td>Score, out of 1</Table.Td>
              <Table.Td ta="right">{score.toFixed(2)}</Table.Td>
            </Table.Tr>
          </Table.Tbody>
        </Table>
      )}
    </Card>
  );
}

function inWords(precision: string): string {
  return precision === "door" ? "address point" : precision;
}
