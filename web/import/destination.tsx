import { Autocomplete, NativeSelect, Stack } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useSearchParams } from "wouter";
import { useCan } from "../parts/session.tsx";
import { counted } from "../parts/wording.ts";
import type { Health } from "../sources/queries.ts";

interface Destination {
  /** Left out until it is clear where the file goes. */
  names?: { layer: string; source: string };
  /** The same names, if they are those of an earlier import, whose columns are then kept. */
  replaces?: Destination["names"];
  /** What importing will do to the layer, in a sentence. */
  effect: string;
  fields(fault?: string): ReactNode;
  /** Makes the file a newer copy of this source's. */
  choose(names: { layer: string; source: string }): void;
}

const NAME_LENGTH = 50;
// No source has either of these names.
const [UNCHOSEN, BESIDE] = ["?", "+"];

/** Where a file goes: into a new layer, in place of one of a layer's files, or beside the sources that a layer has. */
export function useDestination(fileName: string, sources: Health[]): Destination {
  const stem = (fileName.replace(/\.\w+$/, "").match(/[\p{L}\p{N}]+/gu) ?? [])
    .join("-")
    .toLowerCase()
    .slice(0, NAME_LENGTH);
  const [search] = useSearchParams();
  const [typed, setTyped] = useState(search.get("layer") ?? stem);
  const [chosen, setChosen] = useState(search.get("source"));
  const isAdmin = useCan("admin");
  const layer = typed.trim();
  const parts = sources.filter((source) => source.layer === layer);
  const files = parts.filter(({ imported }) => imported);
  const isShared = parts.some(({ shared }) => shared);
  const mayAdd = isAdmin || !isShared;
  const replaced =
    chosen === BESIDE ? undefined : (files.find(({ name }) => name === chosen) ?? likeliest(fileName, files));
  const isUnchosen = files.length > 0 && !replaced && chosen !== BESIDE;
  const free = (name: string): string => (sources.some((source) => source.name === name) ? free(`${name}-2`) : name);
  const source = replaced?.name ?? free(parts.length ? stem : layer);
  const names = layer && !isUnchosen && (replaced || mayAdd) ? { layer, source } : undefined;

  const fields = (fault?: string): ReactNode => (
    <Stack gap="xs">
      <Autocomplete
        label="Layer"
        description="A new name, or a layer that there is."
        data={[...new Set(sources.map((one) => one.layer))]}
        value={typed}
        error={fault}
        onChange={setTyped}
      />
      {files.length > 0 && (
        <NativeSelect
          aria-label="What becomes of the layer's rows"
          data={[
            ...(isUnchosen ? [{ value: UNCHOSEN, label: "Choose what this file replaces" }] : []),
            ...files.map((one) => ({ value: one.name, label: `Replace ${fileOf(one)} (${one.name})` })),
            ...(mayAdd ? [{ value: BESIDE, label: "Add this file beside them" }] : []),
          ]}
          value={replaced?.name ?? (isUnchosen ? UNCHOSEN : BESIDE)}
          onChange={({ target }) => setChosen(target.value)}
        />
      )}
    </Stack>
  );
  const effect = (): string => {
    if (isUnchosen) return "The layer has several files. Choose the one that this replaces.";
    if (replaced)
      return `This replaces the ${counted(replaced.features, "record")} of ${fileOf(replaced)}. Their history is kept.`;
    if (!mayAdd) return "Only an admin may add a file to this layer.";
    return parts.length ? "The rows join what the layer has from its other sources." : "This makes a new layer.";
  };
  return {
    names,
    replaces: replaced && names,
    effect: effect() + (isShared ? " Visitors or a token can read this layer." : ""),
    fields,
    choose(other): void {
      setTyped(other.layer);
      setChosen(other.source);
    },
  };
}

/** The layer's only file, or the only one of the same name. */
function likeliest(fileName: string, files: Health[]): Health | undefined {
  const namesakes =
    files.length > 1 ? files.filter((one) => fileOf(one).toLowerCase() === fileName.toLowerCase()) : files;
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

function fileOf({ lastGoodRun, lastRun }: Health): string {
  return (lastGoodRun ?? lastRun)?.settings.imported?.file ?? "the file";
}
