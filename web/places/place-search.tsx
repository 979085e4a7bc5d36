import { Anchor, Badge, Card, Group, Table, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { MapPinOff, Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { MAX_SEARCH_LENGTH, type PlaceSummary } from "../../server/model/analysis/place.ts";
import { labelOf } from "../../server/model/layer/label.ts";
import { at, useApi, withQuery } from "../api.ts";
import { Empty, Loaded } from "../parts/states.tsx";

const SHOWN_PLACES = 50;

export function PlaceSearch(): ReactNode {
  const [typed, setTyped] = useState("");
  const [q] = useDebouncedValue(typed, 250);
  const places = useApi<PlaceSummary[]>(withQuery("/api/places", { q, limit: SHOWN_PLACES }), { keepPrevious: true });
  return (
    <>
      <TextInput
        label="Find a place"
        description="By its address, or by words in its listings. Those where most layers meet come first."
        maw={560}
        maxLength={MAX_SEARCH_LENGTH}
        leftSection={<Search size={15} />}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <Loaded query={places} what="the places">
        {(all) =>
          all.length ? (
            <Places places={all} />
          ) : (
            <Empty icon={MapPinOff} title="No layer has anything there">
              Try fewer words. A listing with no pin belongs to no place until its address is reviewed.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

function Places({ places }: { places: PlaceSummary[] }): ReactNode {
  return (
    <Card p={0}>
      <Table horizontalSpacing="md" highlightOnHover aria-label="Places">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Address</Table.Th>
            <Table.Th>Listings</Table.Th>
            <Table.Th>Layers</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {places.map(({ id, address, listings, layers }) => (
            <Table.Tr key={id}>
              <Table.Td>
                <Anchor component={Link} href={at`/places/${id}`} inherit fw={600}>
                  {address || "A point with no address"}
                </Anchor>
              </Table.Td>
              <Table.Td>{listings.toLocaleString("en")}</Table.Td>
              <Table.Td>
                <Group gap={4}>
                  {layers.map((layer) => (
                    <Badge key={layer} color="gray" fw={500}>
                      {labelOf(layer)}
                    </Badge>
                  ))}
                </Group>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Card>
  );
}
