import { compareText, groupBy } from "@/lib/base/collections";
import { capitalise } from "@/lib/base/format";
import { findWords, singular, wordsOf } from "@/lib/base/words";
import type { ArticleType } from "../content";

/** Fewer articles than this make no topic of their own. */
const MIN_ARTICLES = 3;

export const RECORDS_TOPIC = "Meetings and notes";
export const TOPIC_OF_TYPE: Record<ArticleType, string> = {
  project: "Projects",
  decision: "Decisions",
  guide: "Guides",
  concept: "General",
  reference: "Reference",
  person: "People",
};

export type Topical = {
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  readonly type: ArticleType;
  readonly isRecord: boolean;
  readonly parentId: string | null;
  readonly keywords: string[];
  /** The topic that a person or Classify named. */
  readonly topicHint: string | null;
};

/**
 * Each article's topic: the one that was named for it, else a noun that several titles share, else such a noun
 * in its summary, else its type. Topics grow in number as the square root of the articles do.
 */
export function chooseTopics(articles: readonly Topical[]): Map<string, string> {
  const topics = new Map(articles.flatMap(({ id, topicHint }) => (topicHint ? [[id, topicHint]] : [])));
  const wholes = articles.filter(({ parentId }) => !parentId);
  const uses = wholes.flatMap((article) => article.keywords.map((keyword) => ({ keyword, article })));
  const commonestFirst = [...groupBy(uses, ({ keyword }) => keyword)].sort(
    ([a, usesOfA], [b, usesOfB]) => usesOfB.length - usesOfA.length || compareText(a, b),
  );
  const names = new Map<string, string>();
  for (const [keyword, users] of commonestFirst) {
    const members = users.map(({ article }) => article).filter(({ id }) => !topics.has(id));
    if (members.length < MIN_ARTICLES || names.size >= Math.sqrt(articles.length)) continue;
    const name = nameTopic(keyword, members);
    names.set(keyword, name);
    for (const { id } of members) topics.set(id, name);
  }
  for (const { id, type, isRecord, summary } of wholes.filter((article) => !topics.has(article.id))) {
    const near =
      type === "concept"
        ? wordsOf(summary)
            .map((word) => names.get(singular(word)))
            .find(Boolean)
        : undefined;
    topics.set(id, near ?? (isRecord ? RECORDS_TOPIC : TOPIC_OF_TYPE[type]));
  }
  for (const { id, parentId, type } of articles) {
    if (parentId && !topics.has(id)) topics.set(id, topics.get(parentId) ?? TOPIC_OF_TYPE[type]);
  }
  return topics;
}

/** The keyword as the titles write it, in the plural if any does. */
function nameTopic(keyword: string, members: readonly Topical[]): string {
  const spellings = members.flatMap(({ title }) =>
    findWords(title)
      .filter(({ word }) => singular(word) === keyword)
      .map(({ start, end }) => capitalise(title.slice(start, end))),
  );
  return spellings.sort((a, b) => b.length - a.length || compareText(b, a))[0] ?? capitalise(keyword);
}
