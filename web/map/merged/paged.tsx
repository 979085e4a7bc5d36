import { Pagination, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";

const PAGE_SIZE = 50;

interface Props<Item> {
  items: Item[];
  /** What to say where there are none. */
  none: string;
  children(page: Item[]): ReactNode;
}

/** A long list, a page at a time. */
export function Paged<Item>({ items, none, children }: Props<Item>): ReactNode {
  const [chosen, setPage] = useState(1);
  const total = Math.ceil(items.length / PAGE_SIZE);
  const page = Math.min(chosen, total);
  if (!items.length) return <Text size="sm">{none}</Text>;
  return (
    <>
      {children(items.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE))}
      <Pagination size="sm" hideWithOnePage withControls={false} total={total} value={page} onChange={setPage} />
    </>
  );
}
