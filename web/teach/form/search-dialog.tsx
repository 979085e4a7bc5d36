import { Alert, Button, Group, NativeSelect, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { FormView } from "../../../server/contract/forms.ts";
import type { OpenedPage } from "../../../server/contract/teaching.ts";
import type { SearchForm } from "../../../server/model/source/search-form.ts";
import { post } from "../../api.ts";
import { Failure } from "../../parts/states.tsx";
import { buttonOf, type Filling, fillingOf, listedValues, searchFormOf } from "./answers.ts";
import { FieldInput, ValueList } from "./field-input.tsx";

const NO_FORM: FormView = { fields: [], buttons: [], refusal: "The page no longer has a form." };

interface Props {
  views: FormView[];
  form?: SearchForm | null;
  url: string;
  source?: string;
  onResults(form: SearchForm, page: OpenedPage): void;
  onRemove(): void;
}

export function SearchDialog({ views, form, url, source, onResults, onRemove }: Props): ReactNode {
  const [index, setIndex] = useState(() => likeliest(views, form));
  const view = views[index] ?? NO_FORM;
  const [filling, setFilling] = useState(() => fillingOf(view, form));
  const fill = (changes: Partial<Filling>): void => setFilling({ ...filling, ...changes });
  const searching = useMutation({
    mutationFn: (sent: SearchForm) => post<OpenedPage>("/api/teach/searches", { url, source, form: sent }),
    onSuccess: (page, sent) => onResults(sent, page),
    meta: { quiet: true },
  });
  const each = view.fields.find(({ name }) => name === filling.eachField);
  const listed = listedValues(view, filling);
  return (
    <Stack
      component="form"
      onSubmit={(event) => {
        event.preventDefault();
        searching.mutate(searchFormOf(view, filling));
      }}
    >
      <Text size="sm">Fill it in as you would on the site. Every run sends it again, and reads all the results.</Text>
      {views.length > 1 && (
        <NativeSelect
          label="Which of the page's forms"
          data={views.map((one, n) => ({ value: String(n), label: nameOf(one) }))}
          value={index}
          onChange={({ target }) => {
            setIndex(Number(target.value));
            setFilling({ values: {}, eachValues: [] });
          }}
        />
      )}
      {view.refusal ? (
        <Alert color="orange" title="This form cannot be sent">
          {view.refusal} Ask the site's owner for a copy of the list.
        </Alert>
      ) : (
        <>
          {view.fields
            .filter((field) => field !== each)
            .map((field) => (
              <FieldInput
                key={field.name}
                field={field}
                values={filling.values[field.name] ?? field.values}
                onChange={(values) => fill({ values: { ...filling.values, [field.name]: values } })}
              />
            ))}
          <NativeSelect
            label="Search once for each value of"
            description="For a site that will not show everything at once: each ZIP code, say."
            data={[
              { value: "", label: "Nothing: one search" },
              ...view.fields.map(({ name, label }) => ({ value: name, label })),
            ]}
            value={filling.eachField ?? ""}
            onChange={({ target }) => {
              const { options = [] } = view.fields.find(({ name }) => name === target.value) ?? {};
              fill({
                eachField: target.value || undefined,
                eachValues: options.map(({ value }) => value).filter(Boolean),
              });
            }}
          />
          {each && (
            <ValueList
              field={each}
              values={filling.eachValues}
              listed={listed}
              onChange={(eachValues) => fill({ eachValues })}
            />
          )}
          {view.buttons.length > 1 && (
            <NativeSelect
              label="The button to press"
              data={view.buttons.map(({ id, label }) => ({ value: id, label }))}
              value={buttonOf(view, filling)}
              onChange={({ target }) => fill({ button: target.value })}
            />
          )}
        </>
      )}
      {searching.error && <Failure title="The search did not work" error={searching.error} />}
      <Group justify="flex-end" gap="xs">
        {form && (
          <Button variant="default" onClick={onRemove}>
            Use no form
          </Button>
        )}
        <Button
          type="submit"
          loading={searching.isPending}
          disabled={Boolean(view.refusal || (each && !listed.length))}
        >
          Search
        </Button>
      </Group>
    </Stack>
  );
}

/** The one that was filled in before, or else the fullest: a site's own search box has one field. */
function likeliest(views: FormView[], form?: SearchForm | null): number {
  const named = new Set(Object.keys({ ...form?.fields, ...form?.each }));
  const ranks = views.map(({ fields, refusal }) =>
    refusal ? -1 : fields.some(({ name }) => named.has(name)) ? Infinity : fields.length,
  );
  return ranks.indexOf(Math.max(...ranks));
}

function nameOf({ fields, buttons }: FormView): string {
  return [...fields.slice(0, 3), ...buttons.slice(0, 1)].map(({ label }) => label).join(", ");
}
