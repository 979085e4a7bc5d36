import { Button, Group, Progress, SimpleGrid, Stack, Text, TextInput, type TextInputProps } from "@mantine/core";
import { type ReactNode, useRef, useState } from "react";
import type { ImageryImport } from "../../server/contract/imagery.ts";
import { isAmong } from "../../server/model/town/town.ts";
import { useAction } from "../api.ts";
import { faultAt, faultElsewhere } from "../parts/faults.ts";
import { FileDrop } from "../parts/file-drop.tsx";
import { onSubmitFields } from "../parts/form.ts";
import { Failure } from "../parts/states.tsx";
import { useUnsaved } from "../parts/unsaved.ts";
import { counted } from "../parts/wording.ts";
import { filledIn, LastZoom } from "./fields.tsx";
import { uploadWithProgress } from "./upload-with-progress.ts";

const OPTIONS = ["crs", "bands", "nodata", "maxZoom"];

interface Props {
  /** The names of the imagery that there is. */
  taken: string[];
  onStarted(name: string): void;
}

export function OrthophotoForm({ taken, onStarted }: Props): ReactNode {
  const [files, setFiles] = useState<File[]>([]);
  const [name, setName] = useState("");
  const [sent, setSent] = useState(0);
  const stop = useRef<AbortController>(undefined);
  const start = useAction(
    async (fields: Record<string, string>) => {
      stop.current = new AbortController();
      const started = await uploadWithProgress<ImageryImport>(
        "/api/imagery/orthophotos",
        files,
        fields,
        setSent,
        stop.current.signal,
      );
      setFiles([]);
      onStarted(started.name);
    },
    { quiet: true },
  );
  const add = (dropped: File[]): void => {
    start.reset();
    // Sheets of one name from two folders both stay, and the server says that one must be renamed.
    const keyOf = ({ name, size, lastModified }: File): string => [name, size, lastModified].join();
    setFiles([...new Map([...files, ...dropped].map((file) => [keyOf(file), file])).values()]);
  };
  const clear = (): void => {
    stop.current?.abort();
    start.reset();
    setFiles([]);
  };
  useUnsaved(files.length > 0);
  const field = (key: string): TextInputProps => ({ name: key, error: faultAt(start.error, key) });
  const hasOptionFault = OPTIONS.some((key) => faultAt(start.error, key));
  const megabytes = files.reduce((sum, { size }) => sum + size, 0) / 1e6;
  return (
    <Stack>
      <FileDrop label="Drop the orthophoto's GeoTIFFs, or choose them" disabled={start.isPending} onFiles={add}>
        One file or a whole mosaic, in any projection, with any world files.
      </FileDrop>
      {/* Hidden and not removed, so that what was typed is still there after an import that fails. */}
      <form hidden={files.length === 0} onSubmit={onSubmitFields((fields) => start.mutate(filledIn(fields)))}>
        <Stack gap="xs">
          <Text size="sm" fw={600}>
            {counted(files.length, "file")}, {megabytes.toLocaleString("en", { maximumFractionDigits: 1 })} MB
          </Text>
          <SimpleGrid cols={2} spacing="xs">
            <TextInput
              {...field("name")}
              label="Name"
              placeholder="As its files"
              description={isAmong(name.trim(), taken) && "Imagery of that name is stored. A newer copy replaces it."}
              inputWrapperOrder={["label", "input", "error", "description"]}
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
            <TextInput {...field("attribution")} label="Attribution" placeholder="Who to credit on the map" />
          </SimpleGrid>
          <details open={hasOptionFault || undefined}>
            <Text component="summary" size="sm">
              More options
            </Text>
            <SimpleGrid cols={2} spacing="xs" mt="xs">
              <TextInput {...field("crs")} label="Coordinate system" placeholder="As declared, or EPSG:2249" />
              <TextInput {...field("bands")} label="Red, green and blue bands" placeholder="1,2,3" />
              <TextInput {...field("nodata")} label="Collar to leave out" placeholder="0 for black, 255 for white" />
              <LastZoom {...field("maxZoom")} placeholder="All the detail there is" />
            </SimpleGrid>
          </details>
          {start.isPending && <Progress value={sent * 100} aria-label="Sending the files" />}
          {start.error && faultElsewhere(start.error, ["name", "attribution", ...OPTIONS]) && (
            <Failure title="The files were not imported" error={start.error} />
          )}
          <Group gap="xs">
            <Button type="submit" loading={start.isPending}>
              Import
            </Button>
            <Button variant="default" onClick={clear}>
              Cancel
            </Button>
          </Group>
        </Stack>
      </form>
    </Stack>
  );
}
