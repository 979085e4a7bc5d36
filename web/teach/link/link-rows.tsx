import { Card, SimpleGrid, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import type { LinkPreview } from "../../../server/contract/links.ts";
import { useMapSetup } from "../../parts/town.ts";
import { counted } from "../../parts/wording.ts";
import { RecordTable } from "../../sources/record-table.tsx";
import { PreviewMap } from "../preview-map.tsx";

const ROWS_IN_TABLE = 20;

/** The link's first rows, on a map and in a table. `children` stand beside the map. */
export function LinkRows({ preview, children }: { preview: LinkPreview; children: ReactNode }): ReactNode {
  const { records, total, notes } = preview;
  const setup = useMapSetup().data;
  const rows = records.flatMap(({ record, located }) => (located ? { record, geocoding: located.geocoding } : []));
  const pinned = rows.filter(({ geocoding }) => geocoding.status === "matched").length;
  const shown =
    total === records.length ? `${pinned} have a pin.` : `Of the first ${records.length}, ${pinned} have a pin.`;
  return (
    <>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Card>
          <Title order={2} size="h5">
            {total === undefined ? "Its first rows" : counted(total, "row")}
          </Title>
          <Text size="sm" c="dimmed" mb="xs" role="status">
            {[records.length ? shown : "No row was found.", ...notes].join(" ")}
          </Text>
          {setup?.town ? (
            <div className="link-map">
              <PreviewMap records={records} bounds={setup.bounds ?? undefined} />
            </div>
          ) : (
            <Text size="sm">Rows get pins once the town's address files have been added.</Text>
          )}
        </Card>
        <Card>{children}</Card>
      </SimpleGrid>
      {rows.length > 0 && (
        <Card>
          <RecordTable label="The first rows" rows={rows.slice(0, ROWS_IN_TABLE)} />
        </Card>
      )}
    </>
  );
}
