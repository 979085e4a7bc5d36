import { Checkbox, Group, NativeSelect, NumberInput, TextInput } from "@mantine/core";
import { ChartLine } from "lucide-react";
import type { ReactNode } from "react";
import type { ListedLayer } from "../../../server/contract/layers.ts";
import { DEFAULT_MIN_COUNT, type Statistics } from "../../../server/model/analysis/statistics.ts";
import { roleOf } from "../../../server/model/layer/field-roles.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import { at, useApi, withQuery } from "../../api.ts";
import { faultAt, faultElsewhere } from "../../parts/faults.ts";
import { Empty, Loaded } from "../../parts/states.tsx";
import { isoDayOf } from "../../parts/wording.ts";
import { type Choices, optionsOf, useChoices } from "../choices.ts";
import { DownloadMenu, type Offered } from "../download-menu.tsx";
import { Report } from "./report.tsx";

type Asked = "layer" | "field" | "groupBy" | "areas" | "asOf" | "minCount" | "keepOutliers";

const NEW_LAYER = { field: undefined, groupBy: undefined, group: undefined, month: undefined };

export function StatisticsJob({ layers: all }: { layers: ListedLayer[] }): ReactNode {
  const layers = all.filter(({ features }) => features > 0);
  const [choices, choose] = useChoices<Asked | "group" | "month" | "area">();
  const layer = layers.find(({ name }) => name === choices.layer) ?? layers.find(priceIn) ?? layers.find(numberIn);
  const { fields = [] } = layer ?? {};
  const { areas, asOf, minCount, keepOutliers } = choices;
  const field = choices.field ?? (layer && (priceIn(layer) ?? numberIn(layer))) ?? "";
  const groupBy = choices.groupBy ?? fields.find(({ name }) => roleOf(name) === "bedrooms")?.name ?? "";
  const question = { layer: layer?.name, field, groupBy, areas, asOf, minCount, keepOutliers };
  const statistics = useApi<Statistics>(field ? pathOf(question, "json") : undefined, { keepPrevious: true });
  const areaSets = useApi<{ name: string; title: string }[]>(withQuery("/api/areas", { asOf })).data ?? [];
  const none = (label: string): { value: string; label: string } => ({ value: "", label });
  return (
    <>
      <Group align="flex-end" gap="xs">
        <NativeSelect
          label="Layer"
          data={[...(layer ? [] : [none("Choose a layer")]), ...optionsOf(layers)]}
          value={layer?.name ?? ""}
          onChange={({ target }) => choose({ ...NEW_LAYER, layer: target.value })}
        />
        <NativeSelect
          label="Field"
          error={faultAt(statistics.error, "field")}
          maw={260}
          data={[...(field ? [] : [none("Choose a field")]), ...optionsOf(fields)]}
          value={field}
          onChange={({ target }) => choose({ field: target.value })}
        />
        <NativeSelect
          label="Group by"
          error={faultAt(statistics.error, "groupBy")}
          maw={260}
          data={[none("Nothing"), ...optionsOf(fields)]}
          value={groupBy}
          onChange={({ target }) => choose({ groupBy: target.value, group: undefined })}
        />
        <NativeSelect
          label="Areas"
          data={[
            ...(areas || statistics.data?.areaSet ? [] : [none("None")]),
            ...areaSets.map(({ name, title }) => ({ value: name, label: labelOf(title) })),
          ]}
          value={areas ?? statistics.data?.areaSet ?? ""}
          onChange={({ target }) => choose({ areas: target.value || undefined, area: undefined })}
        />
        <TextInput
          type="date"
          label="As of"
          error={faultAt(statistics.error, "asOf") && "Give a whole date."}
          value={asOf && Date.parse(asOf) && asOf.includes("T") ? isoDayOf(asOf) : (asOf ?? "")}
          onChange={({ target }) => choose({ asOf: target.value || undefined })}
        />
        <NumberInput
          label="Fewest units"
          error={faultAt(statistics.error, "minCount")}
          w={100}
          min={1}
          allowDecimal={false}
          allowNegative={false}
          placeholder={String(DEFAULT_MIN_COUNT)}
          value={minCount ?? ""}
          onChange={(count) => choose({ minCount: count ? String(count) : undefined })}
        />
        <Checkbox
          label="Keep outliers"
          mb={8}
          mr="auto"
          checked={keepOutliers === "true"}
          onChange={({ target }) => choose({ keepOutliers: target.checked ? "true" : undefined })}
        />
        {field && statistics.data && (
          <DownloadMenu label="Download" files={filesOf({ ...question, asOf: statistics.data.asOf })} />
        )}
      </Group>
      {statistics.error &&
      !faultElsewhere(statistics.error, ["field", "groupBy", "asOf", "minCount"]) ? null : field ? (
        <Loaded query={statistics} what="the statistics">
          {(data) => <Report statistics={data} question={question} />}
        </Loaded>
      ) : (
        <Empty icon={ChartLine} title="Choose a layer, and a field that holds numbers">
          Rents, prices, sizes and scores all work. If no layer has one, teach a site or import a file first.
        </Empty>
      )}
    </>
  );
}

function priceIn({ fields }: ListedLayer): string | undefined {
  // A column of "$2,400/mo" and "Call" has no one type, and is the rent all the same.
  const named = fields.filter(({ name }) => ["rent", "price"].includes(roleOf(name) ?? ""));
  return ([...named, ...fields].find(({ type }) => type === "money") ?? named[0])?.name;
}

function numberIn({ fields }: ListedLayer): string | undefined {
  return fields.find(({ type }) => type === "number")?.name;
}

function pathOf({ layer = "", ...question }: Choices<Asked | "table">, format: string): string {
  return withQuery(at`/api/statistics/${layer}.${format}`, question);
}

function filesOf(question: Choices<Asked>): Offered[] {
  return Object.entries({ figures: "Figures", "left-out": "What is left out," }).flatMap(([table, title]) =>
    Object.entries({ xlsx: "an Excel workbook", csv: "CSV" }).map(([format, label]) => ({
      label: `${title} as ${label}`,
      path: pathOf({ ...question, table }, format),
      name: `${question.layer}-${table}.${format}`,
    })),
  );
}
