import { Anchor, Checkbox, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import type { MergedSummary } from "../../../server/contract/inventory.ts";
import type { ListedLayer } from "../../../server/contract/layers.ts";
import { type Counts, DEFAULT_PER } from "../../../server/model/analysis/counts.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import type { ListedAreaSet } from "../../../server/model/town/areas.ts";
import { at, type Parameters, useApi, withQuery } from "../../api.ts";
import { type Field, fieldsOf, isTime } from "../../map/fields.ts";
import { Empty, Failure, Loaded } from "../../parts/states.tsx";
import { isoDayOf } from "../../parts/wording.ts";
import { optionsOf, useChoices } from "../choices.ts";
import { DownloadMenu } from "../download-menu.tsx";
import { CountsReport } from "./counts-report.tsx";

type Asked = "layer" | "filter" | "figure" | "areas" | "by" | "date" | "rate" | "per" | "asOf" | "area";
type Option = { value: string; label: string };

const NEW_LAYER = { filter: undefined, figure: undefined, by: undefined, date: undefined };
const MERGED = "merged=yes";
const PERS = [1, 100, 1000, 10_000].map((per) => ({ value: String(per), label: per.toLocaleString("en") }));
const FORMATS = { xlsx: "an Excel workbook", csv: "CSV" };
const TABLES = { figures: "Figures", records: "The records counted," };

export function CountsJob({ layers: all }: { layers: ListedLayer[] }): ReactNode {
  const layers = all.filter(({ features }) => features > 0);
  const [choices, choose] = useChoices<Asked>();
  const { filter = "", figure = "", by, date, asOf } = choices;
  const layer = layers.find(({ name }) => name === choices.layer) ?? layers[0];
  const listed = useApi<Omit<ListedAreaSet, "id">[]>(withQuery("/api/areas", { asOf }), { keepPrevious: true }).data;
  const sets = listed?.filter(({ role }) => role !== "limit") ?? [];
  const set =
    choices.areas === undefined
      ? sets.find(({ role }) => role === "areas" || role === "districts")
      : sets.find(({ name, title }) => name === choices.areas || title === choices.areas);
  const isMerged = new URLSearchParams(filter).has("merged");
  const merged = useApi<MergedSummary>(layer && isMerged ? at`/api/layers/${layer.name}/merged` : undefined).data;
  const [measure, field] = halves(figure);
  const mayRate = set && measure !== "average";
  const rate = (mayRate && choices.rate) || "";
  const [kind, base] = halves(rate);
  const per = choices.per ?? String(DEFAULT_PER[kind === "perLayer" ? "layer" : "column"]);
  const question: Parameters = {
    ...filterOf(filter),
    asOf,
    // A link may name a set that has gone, which the server then says.
    areas: set?.name ?? choices.areas,
    by,
    date,
    measure,
    field,
    ...(kind && { [kind]: base, per }),
  };
  const pathOf = (format: string, more: Parameters = {}): string =>
    withQuery(at`/api/counts/${layer?.name ?? ""}.${format}`, { ...question, ...more });
  const counts = useApi<Counts>(layer && listed ? pathOf("json") : undefined, { keepPrevious: true });
  if (!layer) {
    return (
      <Empty icon={ChartColumn} title="There is nothing to count yet">
        Teach a site or import a file first.
      </Empty>
    );
  }
  const fields = fieldsOf(merged ?? layer);
  const options = (test: (field: Field) => boolean, prefix = "", words = ""): Option[] =>
    fields.filter(test).map(({ key, label }) => ({ value: prefix + key, label: words + label }));
  const isAmount = ({ type, isOwn }: Field): boolean => type === "number" && isOwn;
  const select = (label: string, name: Asked, value: string | undefined, none: string, data: Option[]): ReactNode => (
    <NativeSelect
      label={label}
      maw={200}
      disabled={data.length === 0}
      data={[{ value: "", label: none }, ...data]}
      value={value ?? ""}
      onChange={({ target }) =>
        choose(
          name === "areas"
            ? { areas: target.value, rate: undefined, area: undefined }
            : { [name]: target.value || undefined },
        )
      }
    />
  );
  const rates = [
    ...(set?.figures ?? []).map((name) => ({ value: `perColumn:${name}`, label: `By the areas' ${name}` })),
    ...layers.map(({ name }) => ({ value: `perLayer:${name}`, label: `By ${labelOf(name)}` })),
  ];
  const files = Object.entries(TABLES).flatMap(([table, title]) =>
    Object.entries(FORMATS).map(([format, label]) => ({
      label: `${title} as ${label}`,
      path: pathOf(format, { table, asOf: counts.data?.asOf }),
      name: `${layer.name}-${table}.${format}`,
    })),
  );
  return (
    <>
      <Group align="flex-end" gap="xs">
        <NativeSelect
          label="Layer"
          maw={200}
          data={optionsOf(layers)}
          value={layer.name}
          onChange={({ target }) => choose({ ...NEW_LAYER, layer: target.value })}
        />
        {select("Figure", "figure", figure, "Count", [
          ...options(isAmount, "sum:", "Sum of "),
          ...options(isAmount, "average:", "Average of "),
        ])}
        {select(
          "Areas",
          "areas",
          set?.name,
          "None",
          sets.map(({ name, title }) => ({ value: name, label: labelOf(title) })),
        )}
        {select(
          "Category",
          "by",
          by,
          "None",
          options((one) => !isTime(one)),
        )}
        {select("Month of", "date", date, "None", options(isTime))}
        {select("Rate", "rate", rate, "None", mayRate ? rates : [])}
        {rate && (
          <NativeSelect label="Per" data={PERS} value={per} onChange={({ target }) => choose({ per: target.value })} />
        )}
        <TextInput
          type="date"
          label="As of"
          mr="auto"
          value={asOf && Date.parse(asOf) && asOf.includes("T") ? isoDayOf(asOf) : (asOf ?? "")}
          onChange={({ target }) => choose({ asOf: target.value || undefined })}
        />
        {counts.data && !counts.error && <DownloadMenu label="Download" files={files} />}
      </Group>
      <Checkbox
        label="Count each business or home once, however many listings it has"
        checked={isMerged}
        onChange={() => choose({ ...NEW_LAYER, filter: isMerged ? undefined : MERGED })}
      />
      {describe(filter) && (
        <Text size="sm">
          Only the records that pass the map's filter are counted: {describe(filter)}.{" "}
          <Anchor
            component="button"
            inherit
            underline="always"
            onClick={() => choose({ filter: isMerged ? MERGED : undefined })}
          >
            Count them all
          </Anchor>
        </Text>
      )}
      {counts.error ? (
        <Failure title="Cannot count that" error={counts.error} />
      ) : (
        <Loaded query={counts} what="the counts">
          {(data) => (
            <CountsReport
              counts={data}
              recordsPath={(only) => pathOf("xlsx", { ...only, table: "records", asOf: data.asOf })}
            />
          )}
        </Loaded>
      )}
    </>
  );
}

/** A choice such as `sum:fee`. */
function halves(choice: string): [string?, string?] {
  const at = choice.indexOf(":");
  return at < 0 ? [] : [choice.slice(0, at), choice.slice(at + 1)];
}

function filterOf(query: string): Parameters {
  const given = new URLSearchParams(query);
  return Object.fromEntries([...given.keys()].map((name) => [name, given.getAll(name)]));
}

function describe(query: string): string {
  const words: Record<string, (value: string) => string> = {
    q: (text) => `“${text}”`,
    where: String,
    district: (name) => `in ${name.slice(name.indexOf("/") + 1)}`,
    polygon: () => "in a drawn area",
    near: (layer) => `near ${labelOf(layer)}`,
    within: (distance) => `within ${distance}`,
    nearWhere: (condition) => `of those with ${condition}`,
  };
  return [...new URLSearchParams(query)]
    .flatMap(([name, value]) => (Object.hasOwn(words, name) && words[name]?.(value)) || [])
    .join(", ");
}
