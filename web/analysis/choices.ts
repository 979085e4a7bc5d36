import { useSearchParams } from "wouter";
import { labelOf } from "../../server/model/layer/label.ts";

export type Choices<Name extends string> = Partial<Record<Name, string>>;

/** A job's choices live in the address, so that a link shows a colleague the same thing. `undefined` drops one. */
export function useChoices<Name extends string>(): [Choices<Name>, (changes: Choices<Name>) => void] {
  const [search, setSearch] = useSearchParams();
  function choose(changes: Choices<Name>): void {
    const next = Object.entries({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
    setSearch(
      next.filter(([, value]) => value !== undefined),
      { replace: true },
    );
  }
  return [Object.fromEntries(search) as Choices<Name>, choose];
}

export function optionsOf(named: { name: string }[]): { value: string; label: string }[] {
  return named.map(({ name }) => ({ value: name, label: labelOf(name) }));
}
