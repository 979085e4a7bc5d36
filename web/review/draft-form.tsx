import { Alert, Autocomplete, Button, Card, Kbd, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { type FormEvent, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { GeocodeJson } from "../../server/contract/geocoding.ts";
import type { AliasChoice, Choice } from "../../server/model/town/decision.ts";
import type { Location } from "../../server/model/town/geocoding.ts";
import { useApi, withQuery } from "../api.ts";
import { faultAt, faultElsewhere } from "../parts/faults.ts";

const TYPING_PAUSE_MS = 200;
const ALIAS_KINDS: { value: AliasChoice["of"]; label: string }[] = [
  { value: "street", label: "A street" },
  { value: "place", label: "A place or an address" },
  { value: "town", label: "This town" },
];
const WORDS: Record<Choice["kind"], [verb: string, effect: string]> = {
  candidate: ["Pin it here", "Every listing at this address gets this pin, now and in later runs."],
  text: ["Save the correction", "Every listing at this address is located by your text. Its own text is kept."],
  pin: ["Save the pin", "Click the map or drag the pin. Arrow keys nudge it, farther with Shift, and + and − zoom."],
  alias: ["Add the alias", "An alias mends every address that uses this name."],
  outside: ["Mark it out of town", "Its listings are kept, with no pin, and leave this queue."],
};

interface Props<Draft = Choice> {
  draft: Draft;
  isBusy: boolean;
  error: Error | null;
  onChange(draft: Choice): void;
  /** Told where a corrected text lies. */
  onFound(location: Location | undefined): void;
  onSubmit(draft: Choice): void;
}

export function DraftForm(props: Props): ReactNode {
  const { draft, isBusy, error, onSubmit } = props;
  const [verb, effect] = WORDS[draft.kind];
  const failure = faultElsewhere(error, ["choice.text", "choice.alias", "choice.means"]);
  const confirm = useRef<HTMLButtonElement>(null);
  // So that Enter decides, also after a click on the map.
  useEffect(
    () => void (draft.kind !== "text" && draft.kind !== "alias" && confirm.current?.focus({ preventScroll: true })),
    [draft],
  );
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    onSubmit(draft);
  };
  return (
    <Card component="form" onSubmit={submit} p="sm" bg="gray.0">
      <Stack gap="xs">
        {draft.kind === "text" && <Correction {...props} draft={draft} />}
        {draft.kind === "alias" && <Alias {...props} draft={draft} />}
        <Text size="xs">{effect}</Text>
        {failure && (
          <Alert color="red" p="xs">
            {failure}
          </Alert>
        )}
        <Button ref={confirm} type="submit" loading={isBusy} rightSection={<Kbd aria-hidden>Enter</Kbd>}>
          {verb}
        </Button>
      </Stack>
    </Card>
  );
}

function Correction({ draft, error, onChange, onFound }: Props<Extract<Choice, { kind: "text" }>>): ReactNode {
  const [q] = useDebouncedValue(draft.text, TYPING_PAUSE_MS);
  const answer = useApi<GeocodeJson>(withQuery("/api/geocode", { q })).data;
  const match = answer?.geocoding.status === "matched" && q === draft.text ? answer.features[0] : undefined;
  const report = useEffectEvent(onFound);
  useEffect(() => {
    const [lon = 0, lat = 0] = match?.geometry.coordinates ?? [];
    report(
      match && { lon, lat, address: match.properties.geocoding.label, precision: match.properties.geocoding.precision },
    );
  }, [match]);
  return (
    <>
      <Completing
        label="The address, corrected"
        error={faultAt(error, "choice.text")}
        value={draft.text}
        onChange={(text) => onChange({ kind: "text", text })}
      />
      <Text size="sm" role="status" fw={500}>
        {match ? `Found at ${match.properties.geocoding.label}` : "Not found yet"}
      </Text>
    </>
  );
}

function Alias({ draft, error, onChange }: Props<AliasChoice>): ReactNode {
  const change = (changes: Partial<AliasChoice>): void => onChange({ ...draft, ...changes });
  const isTown = draft.of === "town";
  return (
    <>
      <TextInput
        label="The name"
        required
        autoFocus={isTown}
        error={faultAt(error, "choice.alias")}
        value={draft.alias}
        onChange={(event) => change({ alias: event.target.value })}
      />
      <NativeSelect
        label="Stands for"
        data={ALIAS_KINDS}
        value={draft.of}
        onChange={(event) => change({ of: event.target.value as AliasChoice["of"], means: undefined })}
      />
      {!isTown && (
        <Completing
          label="Which the town's files call"
          error={faultAt(error, "choice.means")}
          value={draft.means ?? ""}
          onChange={(means) => change({ means })}
        />
      )}
    </>
  );
}

function Completing(props: { label: string; error?: string; value: string; onChange(value: string): void }): ReactNode {
  const [q] = useDebouncedValue(props.value, TYPING_PAUSE_MS);
  const found = useApi<GeocodeJson>(withQuery("/api/geocode/suggest", { q, limit: 6 })).data?.features ?? [];
  const labels = [...new Set(found.map(({ properties }) => properties.geocoding.label))].filter(
    (label) => label !== props.value,
  );
  return <Autocomplete {...props} required autoFocus data={labels} filter={({ options }) => options} />;
}
