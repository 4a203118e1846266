import { isDictionaryWord } from "@/lib/base/english";
import { nameKey } from "@/lib/base/words";
import { resolvePerson } from "@/lib/documents/find-people";
import { PAGE_WEIGHT } from "../candidate";
import { typeOfName } from "../find-scope";
import { findNames, isTalk, type Reading, type Setting } from "./reading";
import { isFullRemark, isMessage, isStatement, pointsBack } from "./sentence-tests";

const DEFINES = /^(?:An? |The )?(.{1,60}?)(?: (?:is|are) (?:an?|the|our) | means | refers to |是|とは|は)/;

/** Any other sentence that stands alone: a concept where it says what something is, else a fact. */
export function readStatement(text: string, { scope, people, isName, paragraph }: Setting): Reading | null {
  const isFit = paragraph.written ? isMessage(text) : isStatement(text) && (!paragraph.speaker || isFullRemark(text));
  if (paragraph.link || pointsBack(text) || !isFit) return null;
  const defined = DEFINES.exec(text)?.[1];
  const kind = defined ? "concept" : "fact";
  if (scope && (nameKey(defined ?? "") === nameKey(scope) || text.normalize("NFC").startsWith(scope))) {
    return { kind, text, subject: { name: scope, type: typeOfName(scope), weight: PAGE_WEIGHT } };
  }
  const [first] = findNames(text);
  const opens = first && /^(?:The )?$/.test(text.slice(0, first.at)) && !resolvePerson(first.name, people);
  if (!opens || scope) return { kind: "fact", text };
  const { name } = first;
  const isDefined = defined === name;
  const isProject = typeOfName(name) === "project";
  if (!isDefined && !isProject && !isName(name) && first.at === 0 && isDictionaryWord(name))
    return { kind: "fact", text };
  const weight =
    isProject || (isDefined && !isTalk(paragraph))
      ? PAGE_WEIGHT
      : isTalk(paragraph) || /^\p{Lu}+s?$/u.test(name)
        ? 0
        : 1;
  return { kind: isDefined ? "concept" : "fact", text, subject: { name, type: typeOfName(name), weight } };
}
