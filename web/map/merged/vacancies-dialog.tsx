import { Anchor, Group, Modal, Stack, Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Vacancy } from "../../../server/model/layer/merged.ts";
import { DownloadMenu } from "../../analysis/download-menu.tsx";
import { at, useApi } from "../../api.ts";
import { Loaded } from "../../parts/states.tsx";
import { dateOf } from "../../parts/wording.ts";
import type { DialogProps } from "../edits/use-edits.ts";
import { Paged } from "./paged.tsx";

const FORMATS = { xlsx: "As an Excel workbook", csv: "As CSV" };

export function VacanciesDialog({ layer, onClose }: DialogProps): ReactNode {
  const path = at`/api/layers/${layer.name}/merged/vacant`;
  const query = useApi<Vacancy[]>(`${path}.json`);
  const files = Object.entries(FORMATS).map(([format, label]) => ({
    label,
    path: `${path}.${format}`,
    name: `${layer.name}-vacant.${format}`,
  }));
  return (
    <Modal opened onClose={onClose} title={`Vacant addresses in ${layer.label}`} size="56rem">
      <Stack gap="sm">
        <Group justify="space-between" wrap="nowrap">
          <Text size="sm">
            Each had a business, and this layer now knows of none there. A new tenant may not be listed yet. The map's
            filters do not apply.
          </Text>
          <DownloadMenu label="Download" files={files} />
        </Group>
        <Loaded query={query} what="the vacant addresses">
          {(all) => (
            <Paged items={all} none="Every address that has had a business still has one.">
              {(page) => (
                <Table verticalSpacing={4}>
                  <Table.Thead>
                    <Table.Tr>
                      {["Address", "Since", "Last business", "Evidence"].map((heading) => (
                        <Table.Th key={heading}>{heading}</Table.Th>
                      ))}
                    </Table.Tr>
                  </Table.Thead>
                  <Table.Tbody>
                    {page.map(({ placeId, address, since, name, evidence }) => (
                      <Table.Tr key={placeId}>
                        <Table.Td miw="12rem">
                          <Anchor component={Link} href={at`/places/${placeId}`} inherit>
                            {address}
                          </Anchor>
                        </Table.Td>
                        <Table.Td style={{ whiteSpace: "nowrap" }}>{dateOf(since)}</Table.Td>
                        <Table.Td>{name}</Table.Td>
                        <Table.Td fz="xs">{evidence.join("; ")}</Table.Td>
                      </Table.Tr>
                    ))}
                  </Table.Tbody>
                </Table>
              )}
            </Paged>
          )}
        </Loaded>
      </Stack>
    </Modal>
  );
}
