import { isRecognised, nameFrom, slugOf } from "../../model/layer/field-names.ts";
import { doubtOf } from "../learning/hooks.ts";

/** Words of a class that say how an element is laid out, and not what it holds. */
const EMPTY_WORDS =
  /^(field|item|items|content|value|text|wrapper|inner|box|block|cell|views|label|list|link|body|info|data|card|result|span|div|base|main|primary|secondary|line|hidden|truncate|relative|inline|normal|style|default|group)$/;

/** From what the page's code calls an element: `card__opening-hours` is `hours`. */
export function nameInCode(names: string[]): string | undefined {
  for (const name of names.filter((each) => !doubtOf(each) && !/[:[]/.test(each))) {
    const whole = nameFrom(name);
    if (whole && name.length > 2 && isRecognised(whole)) return whole;
    const word = slugOf(name)
      .split("_")
      .findLast((part) => /^\p{L}{4,}$/u.test(part) && !EMPTY_WORDS.test(part));
    if (word) return nameFrom(word);
  }
}
