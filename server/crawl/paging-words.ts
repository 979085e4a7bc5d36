/** What lists say about their own paging, in the languages that the crawler knows. Each is part of a pattern. */
export const WORDS = {
  next: "next|older|pr[oó]xim[ao]s?|seguinte|siguientes?|suivante?s?|weiter|n[aä]chste|volgende|successiv[ao]|avanti|下一[页頁]|次へ",
  page: "page|p[aá]gina|p[aá]g\\.?|seite|blz\\.?",
  /** "Page 2 of 6", "1–10 of 30". */
  of: "out of|of|de|sur|von|van|di|su|/",
  /** Nouns that count a list itself, where "reviews" or "customers" would count something else. */
  results:
    "results?|matches|hits|records|entries|listings|items|resultados?|registros|r[eé]sultats?|annonces|ergebnisse|suchergebnisse|treffer|eintr[aä]ge|resultaten|risultati",
  found: "found|encontrad[oa]s?|trouv[eé]e?s?|gefunden|gevonden|trovat[ie]",
  showing: "showing|displaying|viewing|mostrando|exibindo|affichage de|zeige|toont|visualizzati",
  total: "total|in total|all|gesamt|insgesamt|totaal|totale|au total|en total|no total",
  /** "Load 10 more". */
  load: "load|carregar|cargar|charger|laden|laad|carica",
  more: "more|mais|m[aá]s|plus|mehr|weitere|meer|altri|altre|更多|もっと見る|さらに",
  remaining: "remaining|left|restantes?|restants?|verbleibend|rimanenti|resterend",
  /** The site is out of order, or does not believe that we are a reader. */
  outage: `(for|under|undergoing|scheduled|site|en) maintenance|maintenance mode|^maintenance$|em manuten[cç][aã]o|(en|por) mantenimiento
    |wartungs(arbeiten|modus)|(in|wegens) onderhoud|in manutenzione|(temporarily|service|currently) unavailable
    |indispon[ií]\\p{L}+|try again|tente novamente|int[eé]ntelo de nuevo|r[eé]essayer|sp[aä]ter erneut|riprova|be (right )?back (soon|shortly)
    |went wrong|(server|database|internal|unexpected) error|error (has )?occurred|too many requests|rate limit\\p{L}*|captcha|just a moment
    |access denied|are you a (robot|human)|session (has )?(expired|timed out)|(sign|log) in to continue`,
  /** An outage on a page that should be a list. A page of its own may be about the upkeep of roads. */
  maintenance: "maintenance|manuten[cç][aã]o|mantenimiento|wartung|onderhoud|manutenzione",
  /** The list has nothing, or nothing more. */
  nothing: `no (\\p{L}+ ){0,2}(results?|matches|records|entries|listings|items|posts|found)|no more|nothing (found|here|to show|more)|0 results
    |not found|end of|out of range|invalid page|nenhum\\p{L}*|sem resultados|sin resultados|no se (han )?encontr\\p{L}+|no hay|aucun\\p{L}*
    |kein\\p{L}*|geen|nessun\\p{L}*`,
};

/** A slide show or a calendar has "next" buttons and counts of its own. */
export const OTHER_WIDGET = /carousel|slider|slideshow|gallery|datepicker|lightbox|swiper/i;
export const PAGER = /pagin|pager|paging|page-?(nav|num|link|item)/i;

const UNIT = `${WORDS.page}|results?|posts|entries|listings|\\d+`;
/** The whole label must match, in lower case and without punctuation: "Next Door Bakery" is a listing. */
export const NEXT_LABEL = new RegExp(`^(go to |to )?(the )?((${UNIT}) )?(${WORDS.next})( (${UNIT})){0,2}$`);
/** A label that can only mean more of the list, as "Show more" need not. */
export const LOAD_LABEL = new RegExp(
  `^((${WORDS.load}) (\\d+ )?(${WORDS.more})|(${WORDS.more}) (${WORDS.load})|(\\p{L}+ )?(${WORDS.more}) (${WORDS.results}))( (${WORDS.results}))?( \\d+( \\p{L}+)*)?$`,
  "u",
);
