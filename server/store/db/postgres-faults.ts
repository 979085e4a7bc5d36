import pg from "pg";
import { codeOf, messageOf, UnavailableError } from "../../model/errors.ts";
import { DiskFullError, foundNoRoom } from "./database.ts";

// SQLSTATE classes: connection, authorisation, no such database, deadlock, resources, shutdown.
const UNAVAILABLE = /^(08|28|3D|40|53|57P)/;

/** Each is tried on the fault's code and its message. */
const CURES: [fault: RegExp, cure: string][] = [
  [
    /SELF_SIGNED|UNABLE_TO_VERIFY|UNABLE_TO_GET_ISSUER|CERT_UNTRUSTED/,
    "Its certificate is from an authority that this machine does not trust. Get the authority's PEM file from whoever runs the database, and name it in DATABASE_URL: ?sslmode=verify-full&sslrootcert=FILE",
  ],
  [
    /ALTNAME_INVALID/,
    "Put the name that its certificate has in DATABASE_URL. If there is none to connect to, check only the authority: ?uselibpqcompat=true&sslmode=verify-ca&sslrootcert=FILE",
  ],
  [/CERT_HAS_EXPIRED/, "Ask whoever runs the database to renew its certificate."],
  [/^E[A-Z]+ .*(, open '|, read$)/, "Check the file that sslrootcert, sslcert or sslkey names in DATABASE_URL."],
  [
    /no encryption|SSL off|SSL (connection is )?required|connection is insecure/,
    "It may take only TLS: add ?sslmode=verify-full to DATABASE_URL. If not, ask for this machine to be let in.",
  ],
  [/does not support SSL/, "Have TLS turned on there, or take sslmode and sslrootcert out of DATABASE_URL."],
  [/unsupported startup parameter/, "A pooler refuses it. Take it out of DATABASE_URL, or out of PGOPTIONS."],
  [/query_wait_timeout|max_client_conn/, "The pooler has no connection free. Ask for a larger pool."],
];

/** A statement's own fault is thrown as it is. Any other gets its cause and its cure. */
export function explainFault(error: unknown): never {
  if (error instanceof pg.DatabaseError && foundNoRoom(error)) throw new DiskFullError();
  if (error instanceof pg.DatabaseError && !UNAVAILABLE.test(error.code ?? "")) throw error;
  const cure = CURES.find(([fault]) => fault.test(`${codeOf(error)} ${messageOf(error)}`))?.[1];
  const cause = messageOf(error) || codeOf(error);
  throw new UnavailableError(
    `Cannot use PostgreSQL: ${cause}. ${cure ?? "Check DATABASE_URL, and that the server is running."}`,
  );
}
