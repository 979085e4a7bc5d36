import {
  Alert,
  Button,
  Divider,
  Group,
  NativeSelect,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
  type TextInputProps,
} from "@mantine/core";
import { type ReactNode, useRef, useState } from "react";
import type { AddedService, ServiceLayers } from "../../server/contract/imagery.ts";
import { post, useAction } from "../api.ts";
import { faultAt, faultElsewhere } from "../parts/faults.ts";
import { forScreen } from "../parts/for-screen.ts";
import { onSubmitFields } from "../parts/form.ts";
import { askingFirst } from "../parts/question.tsx";
import { Failure } from "../parts/states.tsx";
import { useUnsaved } from "../parts/unsaved.ts";
import { filledIn, LastZoom } from "./fields.tsx";

interface Props {
  hasUsgs: boolean;
  onAdded(name: string): void;
}

/** A service with one layer is added at once. One with several first shows them to choose from. */
export function ServiceForm({ hasUsgs, onAdded }: Props): ReactNode {
  const [offered, setOffered] = useState<ServiceLayers>();
  const [isTyped, setTyped] = useState(false);
  useUnsaved(isTyped);
  const form = useRef<HTMLFormElement>(null);
  const add = useAction(
    async (fields: Record<string, string>): Promise<AddedService | undefined> => {
      const found = offered
        ? undefined
        : await post<ServiceLayers>("/api/imagery/services/layers", { url: fields.url });
      if (found && found.layers.length > 1) return void setOffered(found);
      const added = await askingFirst((replace) => post<AddedService>("/api/imagery/services", { ...fields, replace }));
      form.current?.reset();
      setOffered(undefined);
      setTyped(false);
      if (!added.warning) onAdded(added.name);
      return added;
    },
    { quiet: true },
  );
  const field = (key: string): TextInputProps => ({ name: key, error: faultAt(add.error, key) });
  const addUsgs = useAction(async () => onAdded((await post<AddedService>("/api/imagery/usgs")).name));
  return (
    <form ref={form} onSubmit={onSubmitFields((fields) => add.mutate(filledIn(fields)))}>
      <Stack gap="xs">
        <TextInput
          {...field("url")}
          label="Address of the service"
          description="An ArcGIS MapServer or ImageServer, a WMTS or WMS address, or an XYZ one with {z}, {x} and {y} in it."
          placeholder="https://gis.example.org/ortho/wms"
          required
          withAsterisk={false}
          onChange={({ target }) => {
            setOffered(undefined);
            setTyped(target.value !== "");
          }}
        />
        {offered && (
          <NativeSelect
            name="layer"
            label="Layer"
            description={`The service has ${offered.layers.length}. Choose one, then add it.`}
            autoFocus
            defaultValue={offered.named}
            data={offered.layers.map(({ name, title, usable }) => ({
              value: name,
              label: usable ? title : `${title} (not in Web Mercator)`,
            }))}
          />
        )}
        <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="xs">
          <TextInput {...field("name")} label="Name" placeholder="Its own" />
          <TextInput {...field("attribution")} label="Attribution" placeholder="Its own" />
          <LastZoom {...field("maxZoom")} placeholder="Its own" />
        </SimpleGrid>
        {add.error && faultElsewhere(add.error, ["url", "name", "attribution", "maxZoom"]) && (
          <Failure title="The service was not added" error={add.error} />
        )}
        {add.data?.warning && (
          <Alert color="orange" title={`${add.data.name} was added, but gave no picture`}>
            {forScreen(add.data.warning)} No map opens with it until it does.
          </Alert>
        )}
        <Group>
          <Button type="submit" loading={add.isPending}>
            Add service
          </Button>
        </Group>
        {!hasUsgs && (
          <>
            <Divider my="xs" />
            <Group justify="space-between" wrap="nowrap">
              <Text size="sm">The U.S. Geological Survey has free imagery of every US town.</Text>
              <Button variant="default" flex="none" loading={addUsgs.isPending} onClick={() => addUsgs.mutate()}>
                Add USGS
              </Button>
            </Group>
          </>
        )}
      </Stack>
    </form>
  );
}
