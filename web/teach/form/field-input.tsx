import { Checkbox, MultiSelect, NativeSelect, Textarea, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { FormField } from "../../../server/contract/forms.ts";
import { counted } from "../../parts/wording.ts";

interface Props {
  field: FormField;
  values: string[];
  onChange(values: string[]): void;
}

/** One field of a site's form. */
export function FieldInput({ field: { label, kind, options }, values, onChange }: Props): ReactNode {
  const [value = ""] = values;
  if (kind === "text")
    return <TextInput label={label} value={value} onChange={({ target }) => onChange([target.value])} />;
  if (kind === "one of") {
    const isBlankOffered = options.some((option) => option.value === "");
    const data = values.length || isBlankOffered ? options : [{ value: "", label: "" }, ...options];
    return <NativeSelect label={label} data={data} value={value} onChange={({ target }) => onChange([target.value])} />;
  }
  if (options.length !== 1)
    return <MultiSelect label={label} data={options} value={values} onChange={onChange} searchable />;
  return (
    <Checkbox
      label={label}
      checked={values.length > 0}
      onChange={({ target }) => onChange(target.checked ? options.map((option) => option.value) : [])}
    />
  );
}

/** The values that a field takes in turn. `listed` is how they were understood. */
export function ValueList({ field, values, listed, onChange }: Props & { listed: string[] }): ReactNode {
  const label = `Values of ${field.label}`;
  const description = `${counted(listed.length, "value")}. You teach from the first, so begin with one that has results.`;
  if (field.kind !== "text")
    return (
      <MultiSelect
        label={label}
        description={description}
        data={field.options}
        value={values}
        onChange={onChange}
        searchable
      />
    );
  return (
    <Textarea
      label={label}
      description={description}
      placeholder="One to a line"
      autosize
      minRows={3}
      maxRows={8}
      value={values.join("\n")}
      onChange={({ target }) => onChange(target.value.split("\n"))}
    />
  );
}
