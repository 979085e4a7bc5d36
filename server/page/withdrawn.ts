import { wholeWords } from "../lib/whole-words.ts";

/** What a listing's own page says once it has outlived the listing. */
export const WITHDRAWN: RegExp = wholeWords(
  `no longer (available|exists?|active|listed|online)|(has|have|is) expired|(has been|was) (removed|deleted|withdrawn)
    |(listing|ad|advert|offer|job|post|page) (removed|expired|not found)|expirad[oa]|(n[aã]o|ya no) est[aá] (mais )?dispon[ií]\\p{L}+
    |n.est plus disponible|nicht mehr (verf[uü]gbar|aktiv|online)|niet meer beschikbaar|non (è )?pi[uù] disponibile`,
);
