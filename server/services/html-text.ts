import { Page } from "../page/page.ts";

const MARKUP =
  /<\/?(?:a|b|br|d[dlt]|div|em|font|h\d|i|img|li|[ou]l|p|span|strong|t[dhr]|table)\b[^<>]*>|&(?:[a-z]+|#\w+);/i;

/** What a reader would see of a description that may be HTML. */
export function plainTextOf(text: string): string {
  return MARKUP.test(text) ? new Page("a description", text).visible.text : text;
}
