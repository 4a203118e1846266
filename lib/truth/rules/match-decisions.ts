import { contentWords } from "@/lib/base/note-words";
import { isLater, type Statement } from "../statements";

const TURNS_DOWN = /\b(?:instead of|rather than|not|never|against|drop|remove|stop|because)\b/i;
const purposeOf = ({ wording }: Statement): string[] =>
  contentWords(/ for (.+)/.exec(wording.text.split(TURNS_DOWN)[0] ?? "")?.[1] ?? "");

/** Whether a later decision names what an earlier one chose, as the thing that it replaces or amends. */
export function overrules(later: Statement, earlier: Statement, how: "replaces" | "amends", inSlot: boolean): boolean {
  const words = later.wording[how];
  if (!words || earlier.claim.kind !== "decision" || !isLater(later, earlier)) return false;
  // Across subjects, only where one of the two has none: another team may keep its Kafka.
  if (!inSlot && later.wording.decision !== "unplaced" && earlier.wording.decision !== "unplaced") return false;
  const [next, last] = [purposeOf(later), purposeOf(earlier)];
  if (next.length > 0 && last.length > 0 && !next.some((word) => last.includes(word))) return false;

  const named = contentWords(words);
  const mentions = (text = ""): boolean => named.length > 0 && named.every((word) => contentWords(text).includes(word));
  // A decision that itself turned the thing down agrees with this one.
  return mentions(earlier.wording.text.split(TURNS_DOWN)[0]) && !mentions(earlier.wording.replaces);
}
