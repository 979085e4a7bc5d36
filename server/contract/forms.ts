/** A form of an opened page, as a person would fill it in. */
export interface FormView {
  fields: FormField[];
  buttons: FormButton[];
  /** Why geoglean will not send it. */
  refusal?: string;
}

export interface FormField {
  name: string;
  label: string;
  kind: "text" | "one of" | "any of";
  options: { value: string; label: string }[];
  /** What it holds as the page opens. */
  values: string[];
}

export interface FormButton {
  /** What a source's `form.button` calls it. */
  id: string;
  label: string;
  /** How many of the fields stand before it. */
  after: number;
}
