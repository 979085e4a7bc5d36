import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { MEGABYTE, packageFile, readUserFile } from "../lib/files.ts";
import { UsageError } from "../model/errors.ts";
import { decodeText } from "../page/decode.ts";
import { parseOntology } from "./language/parse.ts";
import { emptySyntax, faultAt, type OntologySyntax, type Written } from "./language/syntax.ts";

/** An ontology with everything that it reads, as plain JSON. */
export interface OntologyBundle {
  version: 1;
  /** The name of the file that declares the record, such as `obituary.ontology`. */
  main: string;
  /** The text of the user's own files, by name. Any other file comes from the package. */
  files: Record<string, string>;
}

/** The statements of a file and its imports, with the text of each lexicon by the lexicon's name. */
export interface LoadedOntology {
  syntax: OntologySyntax;
  lexicons: Map<string, string>;
}

type ReadOwnFile = (file: Written) => string | undefined;

const EXTENSION = ".ontology";
const PACKAGE_FOLDERS = ["wrappers/ontologies", "wrappers/lexicons"];
export const MAX_FILE_BYTES = 2 * MEGABYTE;
const MAX_IMPORTS = 50;

export function builtInOntologies(): string[] {
  const files = readdirSync(packageFile("wrappers/ontologies")).filter((file) => file.endsWith(EXTENSION));
  return files.map((file) => basename(file, EXTENSION)).sort();
}

export function builtInBundle(name: string): OntologyBundle | undefined {
  const known = builtInOntologies().find((each) => each === name.trim().toLowerCase());
  return known ? { version: 1, main: known + EXTENSION, files: {} } : undefined;
}

/** Reads a built-in ontology's name, or a file with the imports and lexicons beside it. */
export function readOntologyBundle(nameOrFile: string): OntologyBundle {
  const builtIn = builtInBundle(nameOrFile);
  if (builtIn) return builtIn;
  if (/^[\w-]*$/.test(nameOrFile) && !existsSync(nameOrFile)) {
    throw new UsageError(
      `There is no ontology "${nameOrFile}". Name a file, or one of ${builtInOntologies().join(", ")}.`,
    );
  }
  const main = basename(nameOrFile);
  const files = new Map([[main, readText(nameOrFile)]]);
  loadOntology(main, (file) => {
    const text = files.get(file.text) ?? readBeside(dirname(nameOrFile), file);
    if (text !== undefined) files.set(file.text, text);
    return text;
  });
  return { version: 1, main, files: Object.fromEntries(files) };
}

/** The file that declares the record, as it was written. */
export function mainTextOf({ main, files }: OntologyBundle): string {
  return readEither({ text: main, at: { file: main, line: 1, column: 1 } }, () => files[main]).text;
}

export function loadBundle(bundle: OntologyBundle): LoadedOntology {
  if (bundle.version !== 1) throw new UsageError("This ontology was saved by a later geoglean. Upgrade to read it.");
  const files = new Map(Object.entries(bundle.files));
  return loadOntology(bundle.main, (file) => files.get(file.text));
}

function loadOntology(main: string, readOwn: ReadOwnFile): LoadedOntology {
  const loaded: LoadedOntology = { syntax: emptySyntax(), lexicons: new Map() };
  const seen = new Set<string>();

  function load(file: Written, mayBeOwn: boolean): void {
    const { text, isOwn } = readEither(file, mayBeOwn ? readOwn : undefined);
    const key = `${isOwn}/${file.text}`;
    if (seen.has(key)) return;
    if (seen.add(key).size > MAX_IMPORTS)
      throw faultAt(file.at, `an ontology may import at most ${MAX_IMPORTS} files.`);
    const syntax = parseOntology(file.text, text);
    // A file that imports its own name extends the built-in file of that name.
    for (const imported of syntax.imports) load(imported, isOwn && imported.text !== file.text);
    for (const lexicon of syntax.lexicons) {
      loaded.lexicons.set(lexicon.name.text, readEither(lexicon.file, isOwn ? readOwn : undefined).text);
    }
    for (const part of Object.keys(syntax) as (keyof OntologySyntax)[]) {
      Object.assign(loaded.syntax, { [part]: [...loaded.syntax[part], ...syntax[part]] });
    }
  }

  load({ text: main, at: { file: main, line: 1, column: 1 } }, true);
  return loaded;
}

function readEither(file: Written, readOwn?: ReadOwnFile): { text: string; isOwn: boolean } {
  if (!/^[^/\\:\0.][^/\\:\0]*$/.test(file.text)) {
    throw faultAt(
      file.at,
      `"${file.text}" is not a plain file name. Put the file beside the ontology, and give its name alone.`,
    );
  }
  const own = readOwn?.(file);
  if (own !== undefined) return { text: own, isOwn: true };
  const path = PACKAGE_FOLDERS.map((folder) => packageFile(folder))
    .map((folder) => join(folder, file.text))
    .find(existsSync);
  if (!path) throw faultAt(file.at, `there is no "${file.text}" beside the ontology or in geoglean.`);
  return { text: readText(path), isOwn: false };
}

function readBeside(folder: string, file: Written): string | undefined {
  const path = join(folder, file.text);
  if (!existsSync(path)) return undefined;
  if (dirname(realpathSync(path)) !== realpathSync(folder)) {
    throw faultAt(file.at, `"${file.text}" is a link to another folder. Put the file itself beside the ontology.`);
  }
  return readText(path);
}

function readText(path: string): string {
  return decodeText(readUserFile(path, MAX_FILE_BYTES));
}
