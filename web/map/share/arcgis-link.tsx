import { Alert, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { ArcgisLosses } from "../../../server/contract/layers.ts";
import { at, useApi, withQuery } from "../../api.ts";
import { CopyField } from "../../parts/copy-field.tsx";

/** Says what ArcGIS's web maps would lose of the OGC connection, and gives the address that loses none of it. */
export function ArcgisLink({ layer, url }: { layer: string; url(path: string): string }): ReactNode {
  const { columns = [], isMixed = false } = useApi<ArcgisLosses>(at`/api/layers/${layer}/arcgis`).data ?? {};
  const whole = withQuery(at`/ogc/collections/${layer}/whole.geojson`, { geometry: isMixed ? "pin" : undefined });
  return (
    <Stack gap="xs" mt="md">
      {(columns.length > 0 || isMixed) && (
        <Alert color="orange" p="xs">
          In ArcGIS Online, use the address below.
          {columns.length > 0 &&
            ` The one above may leave out these columns, which few records fill: ${columns.join(", ")}.`}
          {isMixed &&
            " It draws only one of points, lines and polygons, so the address below gives every record as a point."}
        </Alert>
      )}
      <CopyField
        label="ArcGIS Online, with every column"
        description="In Map Viewer: Add → Add layer from URL, with the type GeoJSON. It loads the whole layer at once."
        value={url(whole)}
      />
    </Stack>
  );
}
