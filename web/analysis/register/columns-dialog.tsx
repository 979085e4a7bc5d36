import { Fieldset, MultiSelect, NativeSelect, SimpleGrid } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { ComparisonSummary } from "../../../server/contract/comparisons.ts";
import type { ColumnMeaning, ComparisonColumns } from "../../../server/model/analysis/comparison.ts";
import { labelOf } from "../../../server/model/layer/label.ts";
import { post } from "../../api.ts";
import { FormDialog } from "../../parts/form-dialog.tsx";

const MEANINGS: Record<"listings" | "register", Partial<Record<ColumnMeaning, string>>> = {
  listings: { listingLicence: "Licence shown", listingName: "Name", listingUnit: "Unit shown" },
  register: {
    licence: "Licence number",
    tradeName: "Trade name",
    legalName: "Legal name",
    unit: "Unit",
    expires: "End date",
    status: "Status",
  },
};

interface Props {
  path: string;
  summary: ComparisonSummary;
  /** The columns that a person has named before. */
  named?: ComparisonColumns;
  onClose(): void;
}

export function ColumnsDialog({ path, summary, named = {}, onClose }: Props): ReactNode {
  const [columns, setColumns] = useState(named);
  const select = (meaning: ColumnMeaning, label: string, fields: string[]): ReactNode => {
    const guess = named[meaning] === undefined ? `: ${summary.columns[meaning] || "none found"}` : "";
    const choices = [undefined, "", ...fields];
    const labels = [`Automatic${guess}`, "None", ...fields];
    return (
      <NativeSelect
        key={meaning}
        size="xs"
        label={label}
        data={labels.map((label, at) => ({ label, value: String(at) }))}
        value={Math.max(choices.indexOf(columns[meaning]), 0)}
        onChange={({ target }) => setColumns({ ...columns, [meaning]: choices[target.selectedIndex] })}
      />
    );
  };
  return (
    <FormDialog title="Which column holds what" verb="Save" act={() => post(path, { columns })} onClose={onClose}>
      {(["listings", "register"] as const).map((side) => (
        <Fieldset key={side} legend={labelOf(summary[side])} p="sm">
          <SimpleGrid cols={2} spacing="xs">
            {Object.entries(MEANINGS[side]).map(([meaning, label]) =>
              select(meaning as ColumnMeaning, label, summary.fields[side]),
            )}
          </SimpleGrid>
        </Fieldset>
      ))}
      {summary.statuses.length > 0 && (
        <MultiSelect
          label="Statuses that mean a licence is in force"
          description="With none chosen, the usual words are understood."
          data={summary.statuses}
          value={columns.inForce ?? []}
          onChange={(inForce) => setColumns({ ...columns, inForce })}
        />
      )}
    </FormDialog>
  );
}
