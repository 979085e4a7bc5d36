import { Anchor, Modal, Table, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { ComparisonSummary, PageOf, UnlocatedRow } from "../../../server/contract/comparisons.ts";
import { useApi, withQuery } from "../../api.ts";
import { forScreen } from "../../parts/for-screen.ts";
import { useCan } from "../../parts/session.tsx";
import { Loaded } from "../../parts/states.tsx";
import { counted, dateOf } from "../../parts/wording.ts";
import { PAGE_SIZE, Pager } from "./pager.tsx";

/** How far the register can be trusted: its age, and its rows that have no pin. */
export function UnlocatedRows({ path, summary }: { path: string; summary: ComparisonSummary }): ReactNode {
  const { registerRows, registerDate, unlocatedRows } = summary;
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <Text size="sm" c="dimmed">
        Compared with {counted(registerRows, "row")}, as of {dateOf(registerDate)}. An outcome is a lead to check, not a
        ruling.{" "}
        {unlocatedRows > 0 && (
          <Anchor component="button" inherit underline="always" fw={600} onClick={open}>
            {counted(unlocatedRows, "row")} of the register failed to geocode
          </Anchor>
        )}
      </Text>
      <Modal opened={isOpen} onClose={close} size="xl" title="The register's rows that have no pin">
        <Rows path={path} />
      </Modal>
    </>
  );
}

function Rows({ path }: { path: string }): ReactNode {
  const canPlace = useCan("editor");
  const [page, setPage] = useState(1);
  const query = useApi<PageOf<UnlocatedRow>>(
    withQuery(`${path}/unlocated`, { limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE }),
  );
  return (
    <Loaded query={query} what="the rows">
      {({ total, items }) => (
        <>
          <Text size="sm" mb="xs">
            Each may be the licence of a listing that seems to have none. {canPlace && "Open an address to place it."}
          </Text>
          <Table>
            <Table.Thead>
              <Table.Tr>
                {["Licence", "Name", "Address", "Why it has no pin"].map((heading) => (
                  <Table.Th key={heading}>{heading}</Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {items.map(({ id, licence, name, address, why }) => (
                <Table.Tr key={id}>
                  <Table.Td miw={90}>{licence}</Table.Td>
                  <Table.Td>{name}</Table.Td>
                  <Table.Td>
                    {address && canPlace ? (
                      <Anchor component={Link} href={withQuery("/review", { address })} inherit>
                        {address}
                      </Anchor>
                    ) : (
                      address
                    )}
                  </Table.Td>
                  <Table.Td>{forScreen(why)}</Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
          <Pager total={total} page={page} onPage={setPage} />
        </>
      )}
    </Loaded>
  );
}
