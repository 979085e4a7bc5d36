import type { Context } from "../../ingest/context.ts";
import { ForbiddenError } from "../../model/account.ts";
import { maskPage, secretsOf, variablesSentBy } from "../../model/source/secrets.ts";
import { readSavedPage } from "../../store/runs/saved-pages.ts";
import { credentialsUsed } from "../../store/sources/credentials-used.ts";

/** A saved page as people may see it. A site may echo the key that it was sent. */
export async function readShownPage(context: Context, source: { id: number }, hash: string): Promise<Buffer> {
  return maskPage(await readSavedPage(context.db, source.id, hash), await secretsSentBy(context, source.id));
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
