/** The usual starts of a report, each as an ISO day. `today` is one too. */
export function periodsUpTo(today: string): { label: string; since: string }[] {
  const [year = 0, month = 1, day = 1] = today.split("-").map(Number);
  const dayOf = (...date: [year: number, monthIndex: number, day: number]): string =>
    new Date(Date.UTC(...date)).toISOString().slice(0, 10);
  return [
    { label: "Past week", since: dayOf(year, month - 1, day - 7) },
    { label: "This month", since: dayOf(year, month - 1, 1) },
    { label: "This quarter", since: startOfQuarter(today) },
    { label: "This year", since: dayOf(year, 0, 1) },
  ];
}

export function startOfQuarter(day: string): string {
  const month = Number(day.slice(5, 7));
  return `${day.slice(0, 4)}-${String(month - ((month - 1) % 3)).padStart(2, "0")}-01`;
}
