import { wordsOf } from "../address/tokens.ts";
import { readPeriod } from "../values/read-period.ts";

const IN_FORCE =
  /^(active|valid|current|issued|approved|renewed|open|licen[cs]ed|granted|in force|(in )?good standing|yes|y|true|ativ[ao]|activ[ao]|vigente|valid[ao]|regular|actif|gultig)$/;
const LAPSED =
  /^(no|n|false)$|\b(expired|revoked|suspended|cancell?ed|closed|ceased|dissolved|defunct|vacant|inactive|lapsed|void(ed)?|surrendered|denied|rejected|withdrawn|terminated|out of business|not (active|valid|renewed)|(vencid|cancelad|baixad|inativ|inactiv|suspens|cassad|encerrad|cerrad|fechad)[ao]|abgelaufen|geschlossen|fermee?)\b/;
/** "Closed now", "Closed on Mondays", "Suspended": the business is still there. */
const FOR_A_WHILE = /\b(now|today|until|(re)?opens|tempora\w*|season\w*|renovations?|\w+days?|suspen\w*|agora|ahora)\b/;

/** Of a licence that has been asked for, and may never be given. */
const ASKED_FOR =
  /^(?!.*renew).*\b(pending|applied|application|requested|submitted|proposed|(under|in) review|coming soon|denied|rejected|withdrawn|pendente|pendiente)\b/;

/** Nothing, where a status may mean either. */
export function readStatus(status: string): "in-force" | "lapsed" | undefined {
  const words = wordsOf(status).join(" ");
  return LAPSED.test(words) ? "lapsed" : IN_FORCE.test(words) ? "in-force" : undefined;
}

export function meansClosed(status: string): boolean {
  return readStatus(status) === "lapsed" && !FOR_A_WHILE.test(wordsOf(status).join(" "));
}

export function meansNotYetOpen(status: string): boolean {
  return ASKED_FOR.test(wordsOf(status).join(" "));
}

/** Unlike a date in general, a licence's is in this century. One that is given as a range is its end. */
export function readLicenceDay(text: string, locale: string): string | undefined {
  const period = readPeriod(text, { name: "", locale, zone: "UTC", latestYear: 2099 });
  return (period?.end ?? period?.start)?.slice(0, 10);
}
