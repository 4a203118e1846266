import { wordsOf } from "@/lib/base/words";

/** What is needed to tell a page that stands in the way from a short real one. */
export type Sight = {
  readonly title: string;
  readonly heading: string;
  /** Its text, without headings, links and menus. */
  readonly prose: string;
  readonly asksForPassword: boolean;
  /** It has a table, code or ticked boxes, as notes about an error do. */
  readonly hasRecords: boolean;
};

const LONGEST_WALL = 150;
/** In words. No more than a server's name and version. */
const BARE = 4;

/** The whole titles that servers, sign-in services and filters give their pages. */
const WALLS: readonly (readonly [string, RegExp])[] = [
  [
    "a notice that access was refused",
    /^(?:(?:you )?(?:need|request|no) (?:access|permission)|(?:access|permission) (?:is )?(?:denied|restricted|required|forbidden)|(?:you(?: are|'re) )?(?:not |un)authori[sz]ed|forbidden|(?:you )?(?:do not|don't) have (?:access|permission).*|(?:sorry )?you(?: have|'ve) been blocked|restricted (?:page|content|access)|this \w+ is (?:private|restricted)|zugriff verweigert|accès refusé|acceso denegado)$/,
  ],
  [
    "a prompt to sign in",
    /^(?:(?:please )?(?:sign|log) ?(?:in|on)(?: required| to (?:continue|view|see|your account).*| to \S+| with \S+)?|(?:authentication|authorization) required|(?:your )?session (?:has )?(?:expired|timed out)|you(?: have|'ve) been (?:signed|logged) out|single sign on|anmelden|anmeldung|connexion|se connecter|iniciar sesión)$/,
  ],
  [
    "an error page",
    /^(?:(?:(?:the|this|that) )?(?:(?:page|file|site|object|document) )?(?:not found|(?:was not|could not be|couldn't be|cannot be|can't be) (?:found|reached|displayed)|(?:does not|doesn't) exist|(?:is not|isn't|is no longer) available)|(?:we )?(?:can't|couldn't|could not|cannot) find (?:that|this|the) page.*|(?:internal |application )?(?:server )?error|an error (?:has )?occurred|bad (?:gateway|request)|gateway time ?out|service (?:temporarily )?unavailable|too many requests|something went wrong|down for maintenance|(?:this )?link (?:has )?expired|seite nicht gefunden|page (?:introuvable|non trouvée)|página no encontrada|)$/,
  ],
  [
    "a check on the browser",
    /^(?:just a moment|attention required|checking your browser.*|are you a (?:robot|human)|verify(?:ing)? (?:that )?you are (?:a )?human|javascript is (?:required|disabled|not available))$/,
  ],
];
const STATUS = /\b(?:http )?(?:error )?(?:40[0-5]|410|429|50[0-4]|52\d)\b(?: error)?|^(?:oops|sorry|error)\b/g;
/** A wall speaks to its visitor, about the page or the request. */
const TO_VISITOR =
  /\b(?:you|your|please|try|sorry|ask for|contact|go back|check the|(?:this|the|requested) (?:page|url|resource|request|server|site|link)|password|account|nginx|apache|cloudflare|sie|vous|votre|seite|página)\b/i;
const PROMPT =
  /^(?:please |you (?:must|need to) )?(?:(?:sign|log)[ -]?(?:in|up)|subscribe)(?:\W*$| (?:now|or|to (?:continue|view|see|read|access|keep))\b)|\benable (?:javascript|cookies)\b|^access denied\W*$/i;

/** What a page is, when it is only what was shown in place of the real one. */
export function findWall({ title, heading, prose, asksForPassword, hasRecords }: Sight): string | undefined {
  const { length } = wordsOf(prose);
  if (length > LONGEST_WALL) return undefined;
  // A title may add the site's name. A heading that says more, as in "Runbook: 502", is somebody's own.
  const names = [heading, ...(title === heading ? [] : title.split(/ [|·•–—-] /))]
    .map((name) =>
      name
        .toLowerCase()
        .replaceAll("’", "'")
        .replace(/[^\p{L}\d']+/gu, " ")
        .trim(),
    )
    .filter(Boolean)
    .map((name) => name.replace(STATUS, "").trim());
  const wall = WALLS.find(([, pattern]) => names.some((name) => pattern.test(name)))?.[0];
  if (asksForPassword && (wall || length < LONGEST_WALL / 5)) return "a prompt to sign in";
  if (wall && !hasRecords && (length <= BARE || TO_VISITOR.test(prose))) return wall;
  return length < 15 && PROMPT.test(prose.trim()) ? "a prompt to sign in or to change a setting" : undefined;
}
