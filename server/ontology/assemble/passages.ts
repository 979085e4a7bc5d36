import type { Group } from "../ontology.ts";
import type { DataRecordTable } from "../recognise.ts";
import { byPosition, type Span, startingIn, withoutOverlaps } from "../spans.ts";

export interface Passage extends Span {
  group: Group;
}

/**
 * The stretches of text that speak of each group. One opens at the group's keyword, or at the start of the sentence if
 * the sentence has no earlier keyword, and closes at another group's keyword. A group with no keywords has all the text.
 */
export function passagesIn(table: DataRecordTable, owner: Group, scope: Span): Passage[] {
  const groups = owner.members.filter((member) => member.kind === "group");
  const keywords = groups.flatMap((group) =>
    startingIn(table.keywords(group.frame), scope).map((span) => ({ ...span, group })),
  );
  const passages: Passage[] = [];
  let lastKeywordStart = -1;
  for (const { group, start: keywordStart } of withoutOverlaps(keywords.sort(byPosition))) {
    const sentence = table.sentences.from(keywordStart, group.frame.withinSentences ?? Infinity);
    const start = lastKeywordStart < sentence.start ? Math.max(sentence.start, scope.start) : keywordStart;
    const end = Math.min(sentence.end, scope.end);
    const last = passages.at(-1);
    if (last?.group === group && start < last.end) last.end = end;
    else {
      if (last) last.end = Math.min(last.end, start);
      passages.push({ group, start, end });
    }
    lastKeywordStart = keywordStart;
  }
  return [...passages, ...groups.filter(({ frame }) => !frame.keywords).map((group) => ({ ...scope, group }))];
}
