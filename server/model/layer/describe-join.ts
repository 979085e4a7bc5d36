/** How many of a side found a partner, as a sentence. */
export function describePartnering({ total, alone }: { total: number; alone: number }, what: string): string {
  const [all, met] = [total, total - alone].map((count) => count.toLocaleString("en"));
  return `${alone ? `${met} of the ${all}` : `All ${all}`} ${what} found a partner.`;
}
