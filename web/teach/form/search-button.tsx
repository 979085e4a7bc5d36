import { Button, Modal } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import type { ReactNode } from "react";
import type { FormView } from "../../../server/contract/forms.ts";
import type { OpenedPage } from "../../../server/contract/teaching.ts";
import { at, post, request } from "../../api.ts";
import { Loaded } from "../../parts/states.tsx";
import { counted } from "../../parts/wording.ts";
import { choicesOf } from "../choices.ts";
import { type Draft, startOf, withChoices } from "../draft.ts";
import type { Change } from "../use-draft.ts";
import { withResults } from "./answers.ts";
import { SearchDialog } from "./search-dialog.tsx";

export interface SearchProps {
  draft: Draft;
  change: Change;
  isSearching: boolean;
  onSearching(isSearching: boolean): void;
}

/** Offers the form of the page in view, or that which the results in view came from. */
export function SearchButton({ draft, change, isSearching, onSearching }: SearchProps): ReactNode {
  const close = (): void => onSearching(false);
  const { form } = choicesOf(draft);
  const { source } = draft.teaching;
  const url = (form ? startOf(draft).split(/\s+/)[0] : draft.pages[draft.page]?.link) ?? "";
  const query = useQuery({
    queryKey: ["teach forms", form ? url : draft.page],
    queryFn: async (): Promise<FormView[]> => {
      const id = form ? (await post<OpenedPage>("/api/teach/pages", { url, source })).id : draft.page;
      return request(at`/api/teach/pages/${id}/forms`);
    },
    enabled: /^https?:/.test(url) && (!form || isSearching),
    staleTime: "static",
  });
  if (!form && !query.data?.some(({ fields }) => fields.length)) return null;
  const [values] = Object.values(form?.each ?? {});
  const changeIt = `Change the search${values ? ` · ${counted(values.length, "value")}` : ""}`;
  return (
    <>
      <Button size="compact-xs" variant="light" leftSection={<Search size={13} />} onClick={() => onSearching(true)}>
        {form ? changeIt : "Fill in its search form"}
      </Button>
      <Modal opened={isSearching} onClose={close} title="The site's search form" size="lg">
        <Loaded query={query} what="the site's form">
          {(views) => (
            <SearchDialog
              views={views}
              form={form}
              url={url}
              source={source}
              onResults={(sent, page) => {
                change((now) => withResults(now, sent, page));
                close();
              }}
              onRemove={() => {
                change((now) => withChoices(now, { form: null }));
                close();
              }}
            />
          )}
        </Loaded>
      </Modal>
    </>
  );
}
