import { Alert, Button, Group, NativeSelect } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { ClipboardCheck, Columns3, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { ComparisonSummary } from "../../../server/contract/comparisons.ts";
import type { ListedLayer } from "../../../server/contract/layers.ts";
import type { Pairing, SavedComparison } from "../../../server/model/analysis/comparison.ts";
import { type FieldRole, roleOf } from "../../../server/model/layer/field-roles.ts";
import { at, useApi, withQuery } from "../../api.ts";
import { Allowed } from "../../parts/session.tsx";
import { Empty, Loaded } from "../../parts/states.tsx";
import { optionsOf, useChoices } from "../choices.ts";
import { DownloadMenu } from "../download-menu.tsx";
import { ColumnsDialog } from "./columns-dialog.tsx";
import { type Filter, Findings, selectionOf } from "./findings.tsx";
import { OutcomeCards } from "./outcomes.tsx";
import { UnlocatedRows } from "./unlocated-rows.tsx";

export function RegisterJob({ layers: all }: { layers: ListedLayer[] }): ReactNode {
  const saved = useApi<SavedComparison[]>("/api/comparisons");
  // A layer whose listings have all gone may still have confirmed findings.
  const layers = all.filter(
    ({ name, features }) => features > 0 || saved.data?.some(({ listings }) => listings === name),
  );
  if (saved.data && layers.length < 2) {
    return (
      <Empty icon={ClipboardCheck} title="A comparison takes two layers">
        Teach a site that lists businesses or rentals, and import the register that they should be in.
      </Empty>
    );
  }
  return (
    <Loaded query={saved} what="the comparisons">
      {(data) => <Comparison layers={layers} saved={data} />}
    </Loaded>
  );
}

function Comparison({ layers, saved }: { layers: ListedLayer[]; saved: SavedComparison[] }): ReactNode {
  const [choices, choose] = useChoices<keyof Pairing | Filter | "finding" | "page">();
  const { listings, register } = { ...likeliestPair(layers, saved), ...choices };
  const pair = (change: Partial<Pairing>): void =>
    choose({ listings, register, ...change, finding: undefined, page: undefined });
  const path = at`/api/comparisons/${listings}/${register}`;
  const summary = useApi<ComparisonSummary>(listings && register ? path : undefined);
  const [isChoosing, columns] = useDisclosure();
  const files = Object.entries({ xlsx: "Excel workbook", csv: "CSV" }).map(([format, label]) => ({
    label: choices.verdict ? label : `${label}, less the dismissed`,
    path: withQuery(`${path}/worklist.${format}`, selectionOf(choices)),
    name: `${listings}-worklist.${format}`,
  }));
  const options = [{ value: "", label: "Choose a layer", disabled: true }, ...optionsOf(layers)];
  return (
    <>
      <Group align="flex-end" gap="xs">
        <NativeSelect
          label="Listings"
          data={options}
          value={listings}
          onChange={({ target }) => pair({ listings: target.value })}
        />
        <NativeSelect
          label="Register"
          data={options}
          value={register}
          onChange={({ target }) => pair({ register: target.value })}
        />
        {summary.data && (
          <Group gap="xs" ml="auto">
            <Allowed to="editor">
              <Button variant="default" leftSection={<Columns3 size={16} />} onClick={columns.open}>
                Columns
              </Button>
            </Allowed>
            <DownloadMenu label="Worklist" files={files} />
          </Group>
        )}
      </Group>
      {listings && register ? (
        <Loaded query={summary} what="the comparison">
          {(data) => (
            <>
              {data.warnings.length > 0 && (
                <Alert color="orange" icon={<TriangleAlert />} title="Check the columns">
                  {data.warnings.join(" ")}
                </Alert>
              )}
              <OutcomeCards
                counts={data.outcomes}
                chosen={choices.outcome}
                onChoose={(outcome) => choose({ outcome, finding: undefined, page: undefined })}
              />
              <UnlocatedRows path={path} summary={data} />
              <Findings path={path} layer={listings} />
              {isChoosing && (
                <ColumnsDialog
                  path={path}
                  summary={data}
                  named={saved.find((one) => one.listings === listings && one.register === register)?.columns}
                  onClose={columns.close}
                />
              )}
            </>
          )}
        </Loaded>
      ) : (
        <Empty icon={ClipboardCheck} title="Choose the listings, and the register that they should be in">
          If the register is not a layer yet, import its file first.
        </Empty>
      )}
    </>
  );
}

/** One that was worked on before, or else the layer whose fields are a register's and the one that shows licences. */
function likeliestPair(layers: ListedLayer[], saved: Pairing[]): Pairing {
  const exists = (name: string): boolean => layers.some((layer) => layer.name === name);
  const has = ({ fields }: ListedLayer, ...roles: FieldRole[]): boolean =>
    fields.some(({ name }) => roles.some((one) => one === roleOf(name)));
  const register = layers.find((layer) => has(layer, "expires", "legalName"))?.name ?? "";
  const licensed = layers.filter((layer) => layer.name !== register && has(layer, "licence"));
  // A list of building permits shows a permit too, but no business.
  const listings = licensed.find((layer) => has(layer, "name", "tradeName")) ?? licensed[0];
  const before = saved.find((one) => exists(one.listings) && exists(one.register));
  return before ?? { listings: listings?.name ?? "", register };
}
