import { looksLikeName, resolvePerson } from "@/lib/documents/find-people";

const NAME = "\\p{Lu}[\\p{L}\\p{M}'’-]+";
const TITLED = new RegExp(`^(?:Mr|Mrs|Ms|Miss|Mx|Dr|Prof)\\.? ${NAME}(?: ${NAME})?(?<!['’]s)(?= )`, "u");
const FULL_NAME = new RegExp(`^${NAME}(?: ${NAME}){1,2}(?<!['’]s)(?= (.+))`, "u");
/** What people do and companies and products hardly ever do. */
const HUMAN =
  /^(?:has |have )?(?:joined|resigned|retired|apologi[sz]ed|volunteered|attended|chaired|presented|demoed|left (?:the|us)|(?:is|was|will be) (?:away|ill|off sick|on (?:\w+ )?(?:leave|holiday|vacation)|out of (?:the )?office|promoted|hired))\b/;

/** The person whom a sentence opens with, when it can hardly be anything but a person. A bare first name is not guessed. */
export function findActor(text: string, people: readonly string[]): string | null {
  const [name = "", rest = ""] = FULL_NAME.exec(text) ?? [];
  const isPerson = name && (resolvePerson(name, people) || (HUMAN.test(rest) && looksLikeName(name)));
  return TITLED.exec(text)?.[0] ?? (isPerson ? name : null);
}
