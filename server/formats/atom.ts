import { tag, writeXmlDocument, type XmlNode } from "./xml.ts";

export interface AtomEntry {
  id: string;
  title: string;
  text: string;
  category: string;
  updated: Date;
}

/** `entries` are newest first. */
export function writeAtom(title: string, url: string, entries: AtomEntry[]): string {
  return writeXmlDocument(
    tag("feed", { xmlns: "http://www.w3.org/2005/Atom" }, [
      ...heading({ id: url, title, updated: entries[0]?.updated ?? new Date(0) }),
      tag("author", {}, [tag("name", {}, "geoglean")]),
      tag("link", { rel: "self", href: url }),
      ...entries.map((entry) =>
        tag("entry", {}, [
          ...heading(entry),
          tag("category", { term: entry.category }),
          tag("content", {}, entry.text),
        ]),
      ),
    ]),
  );
}

function heading({ id, title, updated }: Pick<AtomEntry, "id" | "title" | "updated">): XmlNode[] {
  return [tag("id", {}, id), tag("title", {}, title), tag("updated", {}, updated.toISOString())];
}
