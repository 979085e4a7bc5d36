import { Card } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useApi } from "../api.ts";
import { FileDrop } from "../parts/file-drop.tsx";
import { Screen } from "../parts/screen.tsx";
import { Loaded } from "../parts/states.tsx";
import type { Health } from "../sources/queries.ts";
import { ImportForm } from "./import-form.tsx";
import { ImportResult } from "./import-result.tsx";

export function ImportScreen(): ReactNode {
  const [chosen, setChosen] = useState<{ id: string; files: File[]; runId?: number }>();
  const sources = useApi<Health[]>("/api/sources");
  return (
    <Screen
      title="Import a file"
      about="A register, or any list with addresses, becomes a layer with pins, a review queue and a history."
    >
      <Card>
        <FileDrop label="Drop a file, or choose one" onFiles={(files) => setChosen({ id: String(Date.now()), files })}>
          CSV, XLSX, XLS, ODS, XML, GeoJSON, GeoPackage, KML, or a Shapefile with its side files
        </FileDrop>
      </Card>
      {chosen?.runId && <ImportResult key={chosen.runId} runId={chosen.runId} />}
      {chosen && !chosen.runId && (
        <Loaded query={sources} what="the sources">
          {(all) => (
            <ImportForm
              key={chosen.id}
              {...chosen}
              sources={all}
              onStart={(runId) => setChosen({ ...chosen, runId })}
            />
          )}
        </Loaded>
      )}
    </Screen>
  );
}
