import { GeogleanError } from "../errors.ts";

interface Circumstances {
  /** The same request may well succeed later. */
  passing?: boolean;
  /** The site turned the crawler away. */
  blocked?: boolean;
  /** How long the site asked every request to wait. */
  retryAfterMs?: number;
  /** It holds for every page of the host. */
  wholeHost?: boolean;
  status?: number;
}

/** Why a page could not be had. */
export class FetchError extends GeogleanError {
  override readonly name: string = "FetchError";
  readonly circumstances: Circumstances;

  constructor(message: string, circumstances: Circumstances = {}) {
    super(message);
    this.circumstances = circumstances;
  }
}
