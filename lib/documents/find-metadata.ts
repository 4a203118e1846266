import { uniqueBy } from "@/lib/base/collections";
import { chooseFinding, type Finding } from "@/lib/sources/findings";
import { findFormat, isPath, stemOf } from "@/lib/sources/formats";
import { type Block, parseMarkdown } from "./markdown/blocks";
import { plainText, tidy } from "./markdown/flatten";
import { AMBIGUOUS, settleByName } from "./metadata/read-date";
import { findDate, findUnlabelled, readOpening, withoutStruck } from "./metadata/read-opening";
import { validateFinding } from "./metadata/validate-finding";
import type { Draft } from "./readers/draft";

export type Metadata = { readonly findings: Finding[]; readonly warnings: string[] };

const ONLY_MONTH = "The text gives its month but no day, so it is dated the first of that month.";

/**
 * Every candidate for a source's own title, date and author, in order of trust.
 * A date that the sentences merely mention is not the source's.
 */
export function findMetadata(name: string, text: string, blocks: readonly Block[], draft: Draft): Metadata {
  const { declared = [], stamped = [], parts } = draft;
  // A mail's body may open with anybody's dates and headings.
  const isMail = parts.some(({ voice }) => typeof voice === "object" && voice.written);
  const heading = isMail ? undefined : findTitleBlock(name, blocks);
  const headed: Finding[] = heading ? [{ field: "title", value: plainText(heading.inlines), origin: "text" }] : [];
  const title = chooseFinding([...declared, ...headed], "title");
  const standing = heading ? readStanding(text.slice(heading.start, heading.end)) : "";
  const { labelled, bare, monthly } = readOpening(isMail ? "" : text);
  const named = findDate(stemOf(name), "name");
  const agreed = isMail
    ? []
    : findAgreedDate(named, [...declared, ...headed.map((one) => ({ ...one, value: standing }))]);
  const candidates: Finding[] = [
    ...agreed,
    ...declared.filter(isTelling),
    ...headed,
    ...declared,
    ...labelled,
    ...(named.length > 0 ? named : findDate(name.replace(/[0-9a-f-]{32,}/g, ""), "name")),
    ...(title ? findUnlabelled(title === headed[0] ? standing : title.value, title.origin) : []),
    ...bare,
    ...findDateInPath(name),
    ...stamped,
    ...monthly.slice(0, 1),
    { field: "title", value: titleOfFile(name), origin: "name" },
  ];
  const checked = candidates.map((one) =>
    validateFinding(one.field === "date" ? { ...one, value: settleByName(one.value, stemOf(name)) } : one),
  );
  const findings = uniqueBy(checked, ({ field, value, origin }) => `${field} ${origin} ${value}`);
  const dating = candidates[checked.findIndex(({ field, fault }) => field === "date" && !fault)];
  const isByMonth = dating !== undefined && monthly.includes(dating);
  return { findings, warnings: [...explainDoubt(findings), ...(isByMonth ? [ONLY_MONTH] : [])] };
}

/** A heading's words, without those that are struck. */
function readStanding(heading: string): string {
  const [block] = parseMarkdown(withoutStruck(heading));
  return block && "inlines" in block ? plainText(block.inlines) : "";
}

/** A folder gives the year, and the name the rest: "2025/CG-01-14.md", "2025/14 March.md", "2025-03/14.md". */
function findDateInPath(name: string): Finding[] {
  const [, year, month] = /^(?:.*\/)?((?:19|20)\d\d)(?:[-/](\d\d))?\//.exec(name) ?? [];
  const stem = stemOf(name);
  if (!year || /\d{3}/.test(stem)) return [];
  const [, first, separator, second] = /(?<![\d.]|\d-)(\d\d)([-_.])(\d\d)(?![-_.]?\d)/.exec(stem) ?? [];
  if (first) return findDate(separator === "." ? `${first}.${second}.${year}` : `${year}-${first}-${second}`, "name");
  return findDate(month && /^\d\d$/.test(stem) ? `${year}-${month}-${stem}` : `${stem} ${year}`, "name");
}

/** A title that is only a date gives way to a heading. */
const isTelling = ({ field, value }: Finding): boolean => field !== "title" || /\p{L}/u.test(value);

/** Front matter often has the day of the last edit. A date that the file's name shares with its titles is the text's own. */
function findAgreedDate(named: readonly Finding[], own: readonly Finding[]): Finding[] {
  const titled = own.flatMap(({ field, value, origin }) => (field === "title" ? findDate(value, origin) : []));
  return named.filter(({ value }) => titled.length > 0 && titled.every((date) => date.value === value));
}

function explainDoubt(findings: readonly Finding[]): string[] {
  const doubt = findings.find(({ fault }) => fault === AMBIGUOUS);
  const chosen = chooseFinding(findings, "date");
  if (!doubt || (chosen && findings.indexOf(chosen) < findings.indexOf(doubt))) return [];
  const outcome = chosen ? `so ${chosen.value} is used instead` : "so the source is undated";
  const advice = "Write the month as a word, or the year first.";
  return [`The date ${doubt.value} could have its day or its month first, ${outcome}. ${advice}`];
}

export function titleOfFile(name: string): string {
  if (!isPath(name) && !findFormat(name)) return tidy(name) || name;
  return tidy(stemOf(name).replace(/_|(?<=\p{L})-(?=[\p{L}\d])|(?<=\d)-(?=\p{L})/gu, " ")) || name;
}

/** The heading that names the whole text: the first, when it opens the text and no other is its equal. In a day's notes, a lesser
 * heading is only the first matter. */
export function findTitleBlock(
  name: string,
  blocks: readonly Block[],
): Extract<Block, { kind: "heading" }> | undefined {
  const [first, ...others] = blocks.filter((block) => block.kind === "heading");
  if (!first || blocks.indexOf(first) > 2) return undefined;
  const isDiary =
    !/\p{L}/u.test(stemOf(name)) &&
    findDate(stemOf(name), "name").length > 0 &&
    findDate(plainText(first.inlines), "text").length === 0;
  const isAlone =
    !isDiary &&
    blocks.slice(0, blocks.indexOf(first)).every(({ kind }) => kind !== "list") &&
    others.every(({ depth }) => depth > first.depth);
  return first.depth === 1 || isAlone ? first : undefined;
}
