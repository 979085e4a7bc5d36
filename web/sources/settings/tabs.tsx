import {
  Autocomplete,
  Checkbox,
  Input,
  MultiSelect,
  NumberInput,
  SimpleGrid,
  TagsInput,
  Text,
  Textarea,
  TextInput,
} from "@mantine/core";
import type { ReactNode } from "react";
import type { SourceInFull } from "../../../server/contract/sources.ts";
import type { District } from "../../../server/model/layer/layer-filter.ts";
import { useApi } from "../../api.ts";
import { BlurInput } from "../../parts/blur-input.tsx";
import { ListKind } from "../../parts/list-kind.tsx";
import { SchedulePicker } from "../../parts/schedule-picker.tsx";
import { useCan } from "../../parts/session.tsx";
import { townZone } from "../../parts/wording.ts";
import type { Health } from "../queries.ts";
import { LABELS, type Path } from "./labels.ts";
import { TestAlert } from "./test-alert.tsx";

export interface Form {
  source: Health;
  fields: string[];
  opened: SourceInFull["definition"];
  get<T>(path: Path): T;
  set(changes: Partial<Record<Path, unknown>>): void;
  /** What the server found wrong with a setting. */
  fault(path: Path): string | undefined;
}

interface Tab {
  name: string;
  /** The settings on it. */
  paths: Path[];
  /** An imported file has them too. */
  forFiles?: boolean;
  Panel(props: { form: Form }): ReactNode;
}

const SHARES: Path[] = ["gate.records", "gate.fill", "gate.matchRate", "gate.ids", "gate.moved"];
const FIELD_LISTS = [
  ["address", "Joined in this order. With none, the address is sought in the whole record"],
  [
    "key",
    "What tells one record from another, from run to run. With none: the first field and the address",
    "volatile",
  ],
  ["volatile", "Fields such as “updated today”, which should not count as a change", "key"],
] as const;
const ONLY_AN_ADMIN = "Visitors or a token can read this layer, so only an admin may change this";

export const TABS: Tab[] = [
  { name: "Schedule", paths: ["schedule", "timezone"], Panel: SchedulePanel },
  { name: "Layer", paths: ["layer"], forFiles: true, Panel: LayerPanel },
  {
    name: "Pages",
    paths: ["start", "data", "where", "documents", "delayMs", "maxPages", "keepPagesDays"],
    Panel: PagesPanel,
  },
  { name: "Records", paths: [...FIELD_LISTS.map(([path]) => path), "blurMetres", "archive"], Panel: RecordsPanel },
  { name: "Safety", paths: SHARES, forFiles: true, Panel: GatePanel },
  { name: "Alerts", paths: ["notify.email", "notify.webhook", "notify.area"], forFiles: true, Panel: AlertsPanel },
];

function SchedulePanel({ form: { get, set, fault, opened } }: { form: Form }): ReactNode {
  // A schedule that names no zone follows the town's.
  const named = (zone: string): string | undefined => (zone === townZone() && !opened.timezone ? undefined : zone);
  return (
    <Input.Wrapper error={fault("schedule") ? "These cron fields name no time that will come." : fault("timezone")}>
      <SchedulePicker
        cron={get("schedule")}
        timezone={get<string | undefined>("timezone") ?? townZone()}
        onChange={({ cron, timezone }) => set({ schedule: cron, timezone: named(timezone) })}
      />
    </Input.Wrapper>
  );
}

function LayerPanel({ form: { source, get, set, fault } }: { form: Form }): ReactNode {
  const isLocked = !useCan("admin") && source.shared;
  const about = source.shared
    ? "Visitors or a token can read it. If this is its only source, a new name renames it, and they still can"
    : "Sources with the same layer share it on the map";
  return (
    <TextInput
      label={LABELS.layer}
      description={isLocked ? ONLY_AN_ADMIN : about}
      disabled={isLocked}
      placeholder={source.name}
      value={get<string | undefined>("layer") ?? ""}
      error={fault("layer")}
      onChange={(event) => set({ layer: event.target.value || undefined })}
    />
  );
}

function PagesPanel({ form }: { form: Form }): ReactNode {
  const { source, opened, get, set, fault } = form;
  const isLocked = !useCan("admin") && source.shared;
  const amounts = (
    <SimpleGrid cols={3}>
      <Amount form={form} path="delayMs" range={[0, 3600]} scale={1 / 1000} decimals={3} />
      <Amount form={form} path="maxPages" range={[1, 200_000]} />
      <Amount form={form} path="keepPagesDays" range={[0, 36_500]} />
    </SimpleGrid>
  );
  if (opened.data) {
    return (
      <>
        <TextInput
          label={LABELS.data}
          description={isLocked && ONLY_AN_ADMIN}
          disabled={isLocked}
          value={get<string>("data")}
          error={fault("data")}
          onChange={(event) => set({ data: event.target.value })}
        />
        <Textarea
          label={LABELS.where}
          description="One condition to a line, such as: status = Active"
          disabled={isLocked}
          value={(get<string[] | undefined>("where") ?? []).join("\n")}
          error={fault("where")}
          onChange={({ target: { value } }) => set({ where: value.trim() ? value.split("\n") : undefined })}
        />
        {amounts}
      </>
    );
  }
  return (
    <>
      <Textarea
        label={LABELS.start}
        description={isLocked ? ONLY_AN_ADMIN : "One address to a line"}
        disabled={isLocked}
        rows={3}
        value={get<string[]>("start").join("\n")}
        error={fault("start")?.replace(/^This .*/, "Give at least one address. Each begins with http:// or https://.")}
        onChange={(event) => set({ start: event.target.value.split("\n") })}
      />
      {opened.documents && (
        <TextInput
          label={LABELS.documents}
          placeholder="All documents"
          disabled={isLocked}
          value={get("documents") === true ? "" : get<string>("documents")}
          error={fault("documents")}
          onChange={({ target: { value } }) => set({ documents: value.trim() ? value : true })}
        />
      )}
      {amounts}
      <Checkbox
        label={LABELS.next}
        checked={get("next") !== false}
        onChange={(event) => set({ next: event.target.checked && (opened.next || true) })}
      />
      <Checkbox
        label={LABELS.render}
        description="For a site that draws its list with scripts"
        checked={get("render")}
        onChange={({ target: { checked } }) =>
          set({ render: checked, loadMore: checked ? opened.loadMore : undefined })
        }
      />
    </>
  );
}

function RecordsPanel({ form: { fields, get, set, fault } }: { form: Form }): ReactNode {
  const chosen = (path: Path): string[] => get<string[] | undefined>(path) ?? [];
  const lists = FIELD_LISTS.map(([path, description, opposite]) => (
    <MultiSelect
      key={path}
      label={LABELS[path]}
      description={description}
      data={fields.filter((field) => !opposite || !chosen(opposite).includes(field))}
      value={chosen(path)}
      error={fault(path)}
      onChange={(names) => set({ [path]: names.length ? names : undefined })}
    />
  ));
  return (
    <>
      {lists}
      <BlurInput value={get("blurMetres")} onChange={(metres) => set({ blurMetres: metres || undefined })} />
      <ListKind isArchive={get("archive")} onChange={(archive) => set({ archive })} />
    </>
  );
}

function GatePanel({ form }: { form: Form }): ReactNode {
  return (
    <>
      <Text size="sm">A run is held for a person if it goes past one of these. 100% switches a check off.</Text>
      <SimpleGrid cols={3}>
        {SHARES.map((path) => (
          <Amount key={path} form={form} path={path} range={[0, 100]} scale={100} decimals={1} suffix="%" />
        ))}
      </SimpleGrid>
      {form.source.taught && (
        <Checkbox
          label={LABELS.repair}
          checked={form.get("repair")}
          onChange={(event) => form.set({ repair: event.target.checked })}
        />
      )}
    </>
  );
}

function AlertsPanel({ form: { source, get, set, fault, opened } }: { form: Form }): ReactNode {
  const districts = useApi<District[]>("/api/districts").data ?? [];
  const circle = typeof opened.notify.area === "object" ? opened.notify.area : undefined;
  const area = get("notify.area");
  return (
    <>
      <TagsInput
        label={LABELS["notify.email"]}
        description="Told of held, failed, incomplete and overdue runs"
        splitChars={[",", ";", " "]}
        value={get<string[] | undefined>("notify.email") ?? []}
        error={fault("notify.email") && "Each must be an e-mail address, such as gis@example.org."}
        onChange={(email) => set({ "notify.email": email.length ? email : undefined })}
      />
      <TextInput
        label={LABELS["notify.webhook"]}
        description="The address of a Teams workflow, a Slack or Google Chat webhook, or another system"
        value={get<string | undefined>("notify.webhook") ?? ""}
        error={fault("notify.webhook")}
        onChange={(event) => set({ "notify.webhook": event.target.value.trim() || undefined })}
      />
      <Autocomplete
        label={LABELS["notify.area"]}
        placeholder={circle && "A circle is set. A district would take its place"}
        data={[...new Set(districts.map(({ name }) => name))]}
        value={typeof area === "string" ? area : ""}
        error={fault("notify.area")}
        onChange={(name) => set({ "notify.area": name || circle })}
      />
      <TestAlert
        source={source.name}
        isChanged={
          get("notify.webhook") !== opened.notify.webhook || String(get("notify.email")) !== String(opened.notify.email)
        }
      />
    </>
  );
}

interface AmountProps {
  form: Form;
  path: Path;
  /** The least and the most, as shown. */
  range: [number, number];
  /** What the value is multiplied by to be shown. */
  scale?: number;
  decimals?: number;
  suffix?: string;
}

function Amount({ form, path, range, scale = 1, decimals = 0, suffix = "" }: AmountProps): ReactNode {
  const [least, most] = range.map((edge) => edge.toLocaleString("en") + suffix);
  // An empty box is sent as it is, to be refused: it does not mean 0.
  const stored = (shown: string | number): unknown =>
    shown === "" ? shown : Number((Number(shown) / scale).toPrecision(12));
  return (
    <NumberInput
      label={LABELS[path]}
      suffix={suffix}
      decimalScale={decimals}
      allowNegative={false}
      hideControls
      defaultValue={form.get<number>(path) * scale}
      error={form.fault(path) && `Give a number from ${least} to ${most}.`}
      onChange={(shown) => form.set({ [path]: stored(shown) })}
    />
  );
}
