import { hashId } from "@/lib/base/ids";
import { findTicket } from "@/lib/documents/find-items";
import type { Item, Paragraph } from "@/lib/documents/paragraph";
import { resolvePerson } from "@/lib/documents/resolve-person";
import { type Subject, TITLE_WEIGHT } from "./candidate";
import { findSubjectName, nameTicket } from "./subject-names";

/** The subjects that the headings and bullets above a paragraph name, narrowest first. A ticket is one under any title. */
export function listTitles(
  { headings, items = [] }: Pick<Paragraph, "headings" | "items">,
  people: readonly string[],
): Subject[] {
  const all: Item[] = [...headings.map((title) => ({ title, ticket: findTicket(title) })), ...items];
  // Under a ticket, headings and bullets are parts of its discussion.
  const own = all.slice(0, all.findIndex(({ ticket }) => ticket) + 1 || all.length);
  return own
    .flatMap(({ title, ticket, isRunIn, eventId }, at): Subject[] => {
      // Terms are not merged by their names, so one month's "Board meeting" does not replace another's.
      if (eventId) return [{ id: eventId, name: title, type: "term", weight: TITLE_WEIGHT }];
      const name = ticket ? nameTicket(title) : findSubjectName(title);
      if (!name || resolvePerson(name.split(/:| and /)[0] ?? name, people)) return [];
      const type = ticket || isRunIn || at < headings.length ? "concept" : "term";
      return [{ id: ticket && hashId("ticket", ticket), name, type, weight: TITLE_WEIGHT }];
    })
    .reverse();
}
