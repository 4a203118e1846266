import { unique } from "@/lib/base/collections";
import { takeSlug } from "@/lib/base/slugs";
import type { Content, Section, Statement } from "../content";
import { mentionFinder, type Target } from "../mentions";
import { type ArticlePage, type Line, type PageBlock, type PageLink, type Reference, type Run, toRuns } from "./page";

const PLAIN_NOTICE = "Shown as plain claims: the model's draft of this part did not pass its checks.";
const OWN_ANCHORS = ["references", "linked-from", "subjects", "content"];

export type LinkTarget = PageLink & Target;

/** Numbers the references in reading order, and links each of `targets` where it is first named. */
export function layOutPage(content: Content, targets: readonly LinkTarget[]): ArticlePage {
  const linkTo = new Map(targets.map(({ id, names: _names, ...link }) => [id, link]));
  const findMentions = mentionFinder(targets);
  const linked = new Set<string>();
  const references = new Map<string, Reference>();

  const runsOf = (text = "", value?: string): Run[] => {
    const runs: Run[] = [];
    let at = 0;
    for (const { target, start, end } of findMentions(text)) {
      if (linked.has(target.id)) continue;
      linked.add(target.id);
      runs.push(...stress(text.slice(at, start), value), { text: text.slice(start, end), link: linkTo.get(target.id) });
      at = end;
    }
    return [...runs, ...stress(text.slice(at), value)];
  };
  const lineOf = (statement: Statement): Line => {
    const { label, text, value, reason, note, superseded, homeId, successorId, claimIds } = statement;
    const cites = claimIds
      .flatMap((claimId) => (content.citations[claimId] ?? []).map((citation) => ({ ...citation, claimId })))
      .map((citation) => {
        const key = `${citation.sourceId} ${citation.start} ${citation.end}`;
        const reference = references.get(key) ?? { ...citation, number: references.size + 1 };
        references.set(key, reference);
        return reference.number;
      });
    const home = linkTo.get(homeId ?? "");
    return {
      label: runsOf(label),
      cells: statement.cells?.map(([column, cell]) => ({ column, runs: runsOf(cell) })),
      runs: runsOf(text, value),
      reason: runsOf(reason),
      note,
      superseded,
      home,
      successor: linkTo.get(successorId ?? ""),
      claimId: claimIds[0],
      cites: unique(cites),
    };
  };

  const anchors = new Set(OWN_ANCHORS);
  const blocks = content.sections.flatMap(({ heading, subheading, blocks, plain, edit }, position): PageBlock[] => {
    const before = content.sections[position - 1];
    const isLast = content.sections[position + 1]?.edit?.id !== edit?.id;
    const title = (level: 2 | 3, text: string | undefined, isNew: boolean): PageBlock[] =>
      text && isNew ? [{ kind: "heading", level, text, anchor: takeSlug(anchors, text, text) }] : [];
    return [
      ...title(2, heading, heading !== before?.heading),
      ...title(3, subheading, subheading !== before?.subheading),
      ...blocks.map(({ kind, statements }) => ({ kind, lines: statements.map(lineOf) })),
      ...(isLast && edit && edit.kind !== "note" && (edit.changed || edit.kind === "pin") ? [noticeOf(edit)] : []),
      ...(plain ? [{ kind: "notice", text: PLAIN_NOTICE } as const] : []),
    ];
  });
  const related = (content.related ?? []).flatMap((id) => linkTo.get(id) ?? []);
  return { blocks, references: [...references.values()], related };
}

function noticeOf({ kind, author, changed }: NonNullable<Section["edit"]>): PageBlock {
  if (!changed) return { kind: "notice", text: `Pinned by ${author}.` };
  return {
    kind: "notice",
    warns: true,
    text: `The sources have changed since ${author} ${kind === "pin" ? "pinned" : "rewrote"} this.`,
  };
}

function stress(text: string, value?: string): Run[] {
  return toRuns(text).flatMap((run) => {
    const at = value && !run.code ? run.text.lastIndexOf(value) : -1;
    if (!value || at < 0) return [run];
    const parts = [
      { text: run.text.slice(0, at) },
      { text: value, strong: true },
      { text: run.text.slice(at + value.length) },
    ];
    return parts.filter((part) => part.text);
  });
}
