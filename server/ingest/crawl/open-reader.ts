import { Decisions } from "../../geocode/decisions.ts";
import type { Run } from "../../model/source/run.ts";
import { listDecisions } from "../../store/features/decisions.ts";
import { readExtraction } from "../../store/sources/sources.ts";
import type { Context } from "../context.ts";
import { compileExtraction, type Extraction } from "../kinds/extractor.ts";
import { localeOf } from "../locale.ts";
import { keyRuleOf } from "../publish/identity.ts";
import type { Reader } from "./read-fetched.ts";

/** The run's own wrapper and settings, with the reference and the decisions as they stand now. */
export async function openReader({ db, gazetteers }: Context, { settings, extractionId }: Run): Promise<Reader> {
  const extraction = compileExtraction(
    (await readExtraction(db, extractionId)) as Extraction,
    await localeOf(db, settings),
  );
  const gazetteer = await gazetteers.current();
  const decisions = gazetteer && new Decisions(gazetteer, await listDecisions(db));
  return { settings, extraction, rule: keyRuleOf(settings, extraction.fields), gazetteer, decisions };
}
