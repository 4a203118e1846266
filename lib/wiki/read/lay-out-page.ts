import { takeSlug } from "@/lib/base/slugs";
import type { Block, Content, Section, Statement } from "../content";
import { addUnsaid } from "./add-unsaid";
import { startCiting } from "./cite-statements";
import type { PictureFinder } from "./find-page-pictures";
import type { ArticlePage, Line, PageBlock, Run } from "./page";
import { setInsets } from "./set-insets";
import { type LinkTarget, startLinking } from "./to-linked-runs";

const PLAIN_NOTICE = "Shown as plain claims: there is no usable draft of this part from the model.";
const OWN_ANCHORS = ["references", "linked-from", "subjects", "content"];

/** Numbers the references in reading order, and links each of `targets` where it is first named, until those links fill `mentionRoom`. */
export function layOutPage(
  content: Content,
  targets: readonly LinkTarget[],
  mentionRoom = Infinity,
  findPicture: PictureFinder = () => undefined,
): ArticlePage {
  const { findPage, runsOf } = startLinking(targets, mentionRoom);
  const { cite, listReferences } = startCiting(content);

  const lineOf = (statement: Statement, cites: number[] = []): Line => {
    const { label, text, value, reason, note, superseded, homeId, successorId, claimIds, layout, links, aside } =
      statement;
    const { insets = [], unsaid: _unsaid, picture, alt = "", ...own } = layout ?? {};
    const pictureAt = (address: string): Run["picture"] => findPicture(statement.from?.sourceId ?? "", address);
    const withInsets = (words: string, stressed?: string, cell?: number): Run[] =>
      setInsets(
        words,
        insets.filter((inset) => inset.cell === cell),
        (part) => runsOf(part, stressed, links),
        pictureAt,
      );
    return {
      label: runsOf(label),
      cells: statement.cells?.map(([column, words], cell) => ({ column, runs: withInsets(words, undefined, cell) })),
      runs: picture ? [{ text: alt, picture: pictureAt(picture) }] : own.code ? [{ text }] : withInsets(text, value),
      reason: runsOf(reason),
      note,
      superseded,
      home: findPage(homeId),
      successor: findPage(successorId),
      claimId: claimIds[0],
      cites,
      layout: layout && { ...own, isPicture: picture ? true : undefined },
      aside,
    };
  };

  const linesOf = ({ statements }: Block): Line[] => {
    // What is said of a statement goes when that does.
    const shown = statements.filter(
      ({ aside }, at) =>
        !aside ||
        statements
          .slice(0, at)
          .findLast((one) => !one.aside)
          ?.claimIds.includes(aside.earlierId),
    );
    const cites = cite(shown);
    const lines: Line[] = [];
    for (const statement of shown) {
      const line = lineOf(statement, cites.get(statement));
      const before = statement.aside && lines.pop();
      lines.push(before ? { ...before, asides: [...(before.asides ?? []), line] } : line);
    }
    const lastCited = lines.findLastIndex(({ claimId }) => claimId);
    return lines.map((line, at) =>
      line.layout &&
      !line.note &&
      (line.asides ?? []).every(({ aside }) => aside?.isFaint) &&
      lines[at + 1]?.layout &&
      at < lastCited
        ? { ...line, runsOn: true }
        : line,
    );
  };

  const anchors = new Set(OWN_ANCHORS);
  const blocks = content.sections.flatMap((section, position): PageBlock[] => {
    const { heading, subheading, minor, sourcePageId, plain, edit } = section;
    const before = content.sections[position - 1];
    const isLast = content.sections[position + 1]?.edit?.id !== edit?.id;
    const opensPart = heading !== before?.heading;
    const opensSub = opensPart || subheading !== before?.subheading || sourcePageId !== before?.sourcePageId;
    const source = findPage(sourcePageId);
    const title = (level: 2 | 3 | 4, text: string | undefined, isNew: boolean): PageBlock[] => {
      if (!text || !isNew) return [];
      const link = level === 3 && source ? { ...source, title: source.title.replace(`, ${text}`, "") } : undefined;
      return [{ kind: "heading", level, text, anchor: takeSlug(anchors, text, `${position}`), source: link }];
    };
    return [
      ...title(2, heading, opensPart),
      ...title(3, subheading, opensSub),
      ...title(4, minor, opensSub || minor !== before?.minor),
      ...section.blocks
        .flatMap(addUnsaid)
        .map((block) => ({ kind: block.kind, lines: linesOf(block) }))
        .filter(({ lines }) => lines.length > 0),
      ...(isLast && edit && edit.kind !== "note" && (edit.changed || edit.kind === "pin") ? [noticeOf(edit)] : []),
      ...(plain ? [{ kind: "notice", text: PLAIN_NOTICE } as const] : []),
    ];
  });
  const about: PageBlock[] = content.about ? [{ kind: "about", text: content.about.text }] : [];
  const related = (content.related ?? []).flatMap((id) => findPage(id) ?? []);
  return { blocks: [...about, ...blocks], references: listReferences(), related };
}

function noticeOf({ kind, author, changed }: NonNullable<Section["edit"]>): PageBlock {
  if (!changed) return { kind: "notice", text: `Pinned by ${author}.` };
  return {
    kind: "notice",
    warns: true,
    text: `The sources have changed since ${author} ${kind === "pin" ? "pinned" : "rewrote"} this.`,
  };
}
