import type { Context } from "../../ingest/context.ts";
import { pageOrDocument } from "../../ingest/documents.ts";
import { inPool, READING_A_DOCUMENT } from "../../ingest/threads.ts";
import { ForbiddenError } from "../../model/account.ts";
import { documentFormatOf } from "../../model/file-formats.ts";
import { maskPage, secretsOf, textMasker, variablesSentBy } from "../../model/source/secrets.ts";
import type { Sql } from "../../store/db/database.ts";
import { readSavedPage } from "../../store/runs/saved-pages.ts";
import { credentialsUsed } from "../../store/sources/credentials-used.ts";

/** A saved page as people may see it. A site may echo the key that it was sent. */
export async function readShownPage(context: Context, source: { id: number }, hash: string): Promise<Buffer> {
  const bytes = await readSavedPage(context.db, source.id, hash);
  return shownBytes(context.db, "This document", bytes, await secretsSentBy(context, source.id));
}

const echoes = inPool(import.meta.url, hasSecretIn, READING_A_DOCUMENT);

/** Nothing in a document can be hidden, so one that has a secret is not shown. */
export async function shownBytes(sql: Sql, name: string, bytes: Buffer, secrets: string[]): Promise<Buffer> {
  const masked = maskPage(bytes, secrets);
  if (!secrets.length || !documentFormatOf(bytes)) return masked;
  if (masked.equals(bytes) && !(await echoes(sql, name, bytes, secrets))) return bytes;
  throw new ForbiddenError(`${name} holds one of its source's secrets, so it cannot be shown.`, []);
}

async function hasSecretIn(sql: Sql, name: string, bytes: Buffer, secrets: string[]): Promise<boolean> {
  const { text } = (await pageOrDocument(sql, name, bytes)).visible;
  return textMasker(secrets)(text) !== text;
}

/** All that a source has sent to its site, under any of its definitions. */
export async function secretsSentBy({ db, settings: { secrets } }: Context, sourceId: number): Promise<string[]> {
  const [current, ...earlier] = await credentialsUsed(db, sourceId);
  // Only a worker may have been given it.
  const unknown = current && variablesSentBy(current).find((name) => !secrets.has(name));
  if (unknown) {
    throw new ForbiddenError(
      `This page may echo the secret ${unknown}, which this server does not have and so cannot hide. Set it where the server runs.`,
      [],
    );
  }
  return [...new Set([current ?? [], earlier].flat().flatMap((credentials) => secretsOf(credentials, secrets)))];
}
