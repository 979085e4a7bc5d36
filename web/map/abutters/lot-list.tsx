import { Button, Checkbox, Group, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { AbutterList } from "../../../server/contract/abutters.ts";
import type { Abutter } from "../../../server/model/town/abutters.ts";
import { request, withQuery } from "../../api.ts";
import { counted } from "../../parts/wording.ts";
import { useShownPart } from "../../places/shown-part.tsx";
import { Swatch } from "../panel/legend.tsx";
import { useView } from "../view.ts";
import { LOT_COLOURS } from "./lot-style.ts";
import { type Abutting, toggled } from "./use-abutters.ts";

interface Props {
  abutting: Abutting;
  list: AbutterList;
  onPoint(parcel?: string): void;
}

const METRES_PER_FOOT = 0.3048;
const OWNERS_NAMED = 2;
const BY_NUMBER = new Intl.Collator("en", { numeric: true });

/** Each lot that is within the distance or was added, ticked while it is on the list. */
export function LotList({ abutting, list, onPoint }: Props): ReactNode {
  const [, change] = useView();
  const all: (Pick<Abutter, "parcel"> & Partial<Abutter>)[] = [...list.abutters, ...list.dropped];
  const [shown, more] = useShownPart(all.sort((a, b) => BY_NUMBER.compare(a.parcel, b.parcel)));
  return (
    <>
      <Text size="xs" className="lot-key">
        <span>
          <Swatch colour={LOT_COLOURS.subject} /> The subject
        </span>
        <span>
          <Swatch colour={LOT_COLOURS.listed} /> Gets a letter
        </span>
        <span>
          <Swatch colour={LOT_COLOURS.unreached} /> Lacks an owner or an address
        </span>
      </Text>
      <Text size="xs" c="dimmed">
        Click a lot on the map to add or drop it.
      </Text>
      <AddById abutting={abutting} list={list} />
      <ul aria-label="Parcels">
        {shown.map((lot) => (
          <li key={lot.parcel} onPointerEnter={() => onPoint(lot.parcel)} onPointerLeave={() => onPoint()}>
            <Checkbox
              size="xs"
              checked={!abutting.asked.drop.includes(lot.parcel)}
              onChange={() => change(toggled(abutting, lot.parcel))}
              label={[lot.parcel, lot.address].filter(Boolean).join(" · ")}
              description={lot.owners ? describe(lot as Abutter, list.within) : "Dropped"}
            />
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

/** The id is tried first, so that a slip does not cost the list, and is kept as the town writes it. */
function AddById({ abutting: { parameters, asked }, list }: Omit<Props, "onPoint">): ReactNode {
  const [, change] = useView();
  const [typed, setTyped] = useState("");
  const adding = useMutation({
    meta: { quiet: true },
    async mutationFn(): Promise<void> {
      const tried = await request<AbutterList>(
        withQuery("/api/abutters", { ...parameters, add: [...asked.add, typed] }),
      );
      const listed = new Set(list.abutters.map(({ parcel }) => parcel));
      const added = tried.abutters.find(({ parcel }) => !listed.has(parcel));
      if (!added) throw new Error("It is the subject, or is among the parcels below.");
      change({ add: [...asked.add, added.parcel] });
      setTyped("");
    },
  });
  return (
    <Group
      component="form"
      gap={6}
      align="flex-start"
      wrap="nowrap"
      onSubmit={(event) => {
        event.preventDefault();
        adding.mutate();
      }}
    >
      <TextInput
        size="xs"
        flex={1}
        aria-label="The id of a parcel to add"
        placeholder="Or add one by its id"
        value={typed}
        error={adding.error?.message}
        onChange={({ target }) => {
          setTyped(target.value);
          adding.reset();
        }}
      />
      <Button size="xs" variant="default" type="submit" disabled={!typed.trim()} loading={adding.isPending}>
        Add
      </Button>
    </Group>
  );
}

function describe({ metres, owners, isAdded }: Abutter, within: string): string {
  const away = /m$/.test(within) ? `${Math.round(metres)} m` : `${Math.round(metres / METRES_PER_FOOT)} ft`;
  const names = owners.slice(0, OWNERS_NAMED).map(({ name }) => name);
  const others = owners.length > OWNERS_NAMED ? [counted(owners.length - OWNERS_NAMED, "other")] : [];
  const lack = owners.some(({ mailingAddress }) => !mailingAddress.length) ? "No mailing address" : "";
  const parts = [
    isAdded && "Added",
    metres ? away : "Adjoins",
    [...names, ...others].join("; ") || "No owner on file",
    lack,
  ];
  return parts.filter(Boolean).join(" · ");
}
