/** Text from a page must not be able to steer a terminal, a mail reader or a spreadsheet. Tabs and line breaks stay. */
export function printable(text: string): string {
  return text.replace(/(?!\r\n)[^\P{Cc}\n\t]/gu, "\uFFFD");
}
