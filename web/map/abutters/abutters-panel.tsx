import "./abutters.css";
import { Alert, Anchor, CloseButton, Group, Text, TextInput, Title } from "@mantine/core";
import { type FormEvent, type ReactNode, useEffect, useRef } from "react";
import type { AbutterList } from "../../../server/contract/abutters.ts";
import {
  addresseesOf,
  LABEL_SHEETS,
  subjectNameOf,
  usualLabelSheet,
} from "../../../server/model/town/abutter-notice.ts";
import { defaultAbutterDistance } from "../../../server/model/town/abutters.ts";
import { DownloadMenu } from "../../analysis/download-menu.tsx";
import { withQuery } from "../../api.ts";
import { forScreen } from "../../parts/for-screen.ts";
import { Loading } from "../../parts/states.tsx";
import { counted } from "../../parts/wording.ts";
import { useView } from "../view.ts";
import { LotList } from "./lot-list.tsx";
import { type Abutting, abuttersOf, NO_ABUTTERS } from "./use-abutters.ts";

interface Props {
  abutting: Abutting;
  country: string;
  onPoint(parcel?: string): void;
}

const PAPERS = { 5160: "Letter, 30 to a sheet", L7160: "A4, 21 to a sheet" };

/** The lots around a subject, to be checked, changed and downloaded. */
export function AbuttersPanel({ abutting, country, onPoint }: Props): ReactNode {
  const [, change] = useView();
  const { asked, parameters, query, list } = abutting;
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.focus(), []);
  const typed = /^text:(.*)/s.exec(asked.subject)?.[1] ?? "";
  const within = asked.within ?? defaultAbutterDistance(country);

  function ask(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const [text, distance] = ["subject", "within"].map((name) =>
      String(new FormData(event.currentTarget).get(name)).trim(),
    );
    change({
      ...(text && text !== typed && abuttersOf({ text })),
      within: distance === within ? asked.within : distance || undefined,
    });
  }

  return (
    <aside ref={panel} className="map-details" aria-label="Abutters" tabIndex={-1}>
      <header>
        <Text className="eyebrow" flex={1}>
          Abutters
        </Text>
        <CloseButton aria-label="Close the abutters" onClick={() => change(NO_ABUTTERS)} />
      </header>
      <div className="abutters">
        {/* A distance that is typed and left must not differ from the list's. */}
        <form onSubmit={ask} onBlur={ask}>
          <TextInput
            key={asked.subject}
            name="subject"
            label="Of"
            placeholder="An address, a lot or a stretch"
            defaultValue={typed}
          />
          <TextInput key={within} name="within" label="Within" defaultValue={within} />
          <input type="submit" hidden />
        </form>
        {!parameters && <Text size="sm">Type an address or a lot and press Enter, or click a lot on the map.</Text>}
        {parameters && query.error && (
          <Alert color="orange" title="There is no list" role="alert">
            {query.error.message}
          </Alert>
        )}
        {parameters && query.isPending && <Loading what="the abutters" />}
        {list && (
          <div aria-busy={query.isPlaceholderData}>
            <Summary list={list} />
            <Group justify="space-between">
              <Downloads abutting={abutting} list={list} country={country} />
              <Anchor component="button" size="sm" underline="always" onClick={() => change(abuttersOf())}>
                Choose another lot
              </Anchor>
            </Group>
            <LotList abutting={abutting} list={list} onPoint={onPoint} />
          </div>
        )}
      </div>
    </aside>
  );
}

function Summary({ list }: { list: AbutterList }): ReactNode {
  const { abutters, within, date, parcelFiles, ownerFiles, withoutOwner, withoutAddress, warnings } = list;
  const lacks = [
    ownerFiles.length && withoutOwner.length
      ? `No owner is on file for ${counted(withoutOwner.length, "parcel")}.`
      : [],
    withoutAddress.length ? `An owner has no mailing address on ${counted(withoutAddress.length, "parcel")}.` : [],
    warnings.map(forScreen),
  ].flat();
  return (
    <>
      <div>
        <Title order={2} size="h5">
          {subjectNameOf(list)}
        </Title>
        <Text size="sm" role="status">
          {counted(abutters.length, "parcel")}, and {counted(addresseesOf(list).length, "owner")} to write to
        </Text>
        <Text size="xs" c="dimmed">
          Within {within} of its boundary, on {date}, by {[...new Set([...parcelFiles, ...ownerFiles])].join(" and ")}
        </Text>
      </div>
      {lacks.length > 0 && (
        <Alert color="orange" p="xs" role="note">
          {lacks.join(" ")}
        </Alert>
      )}
    </>
  );
}

function Downloads({
  abutting,
  list,
  country,
}: Pick<Props, "abutting" | "country"> & { list: AbutterList }): ReactNode {
  const fileOf = (label: string, ending: string, sheet?: string): { label: string; path: string; name: string } => ({
    label,
    path: withQuery(`/api/abutters.${ending}`, { ...abutting.parameters, sheet }),
    name: `Abutters of ${list.subject.label.slice(0, 60)}, ${list.date}.${ending}`,
  });
  const usual = usualLabelSheet(country);
  const sheets = addresseesOf(list).length ? [usual, ...LABEL_SHEETS.filter((sheet) => sheet !== usual)] : [];
  const labels = sheets.map((sheet) => fileOf(`Labels, Avery ${sheet} (${PAPERS[sheet]})`, "pdf", sheet));
  return <DownloadMenu label="Download" files={[fileOf("Excel list", "xlsx"), ...labels]} />;
}
