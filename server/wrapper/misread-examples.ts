import { UsageError } from "../model/errors.ts";
import { type LearnOptions, learnWrapper } from "./learn.ts";
import type { ExamplePage } from "./learning/lesson.ts";
import type { Wrapper } from "./wrapper.ts";

const MIN_EXAMPLES_KEPT = 2;
const MAX_TRIED = 6;

/** An example that was typed from the paper may not be what OCR read. The others then teach, and `tell` hears of it. */
export function learnDespiteMisreading(
  examples: ExamplePage[],
  options: LearnOptions,
  tell: (remark: string) => void,
): Wrapper {
  try {
    return learnWrapper(examples, options);
  } catch (fault) {
    const suspects = examples.flatMap(({ page, records }) => (page.isScanned ? records : []));
    if (!(fault instanceof UsageError) || examples.flatMap(({ records }) => records).length <= MIN_EXAMPLES_KEPT)
      throw fault;
    for (const suspect of suspects.slice(0, MAX_TRIED).reverse()) {
      const rest = examples.flatMap((example) => {
        const records = example.records.filter((record) => record !== suspect);
        return records.length || !example.records.length ? { ...example, records } : [];
      });
      try {
        const wrapper = learnWrapper(rest, options);
        tell(
          `The example ${JSON.stringify(suspect)} was left out, since the scan was not read that way. ${fault.message}`,
        );
        return wrapper;
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
      }
    }
    throw fault;
  }
}
