import type { ReactNode } from "react";
import { type Cells, type Field, valuesIn } from "../../server/contract/teaching.ts";
import { coloursOf } from "./columns.ts";

/** A found record, each field marked with the colour that it has on the page. */
export function RecordValues({ fields, cells }: { fields: Field[]; cells: Cells }): ReactNode {
  const colours = coloursOf(fields);
  return (
    <dl className="teach-values">
      {fields.map((field) => {
        const rows = (cells[field.id] ?? []).map((entry) =>
          valuesIn([field], { [field.id]: [entry] })
            .map(({ entry }) => entry.text)
            .join(", "),
        );
        return (
          rows.length > 0 && (
            <div key={field.id}>
              <dt style={{ borderColor: colours.get(field.fields?.[0]?.id ?? field.id) }}>{field.name}</dt>
              <dd>{rows.join(" · ")}</dd>
            </div>
          )
        );
      })}
    </dl>
  );
}
