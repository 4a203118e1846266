import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { sha256 } from "@/lib/base/ids";

const readJson = (...parts: string[]) => JSON.parse(readFileSync(path.join(...parts), "utf8"));

/** A multi-hop set as notes, shuffled, each under a name that says nothing. `gold` are the names of a question's notes. */
export function loadMultihop(data: string, set: "2wiki" | "musique", titled: boolean) {
  const corpus = readJson(data, "multihop", set, "corpus.json");
  const keyOf = (title: string, text: string) => (set === "2wiki" ? title : `${title}\n${text}`);
  const notes = corpus
    .map(({ title, text }) => ({
      key: keyOf(title, text),
      order: sha256(title + text),
      text: titled ? `# ${title}\n\n${text}` : text,
    }))
    .sort((a, b) => a.order.localeCompare(b.order))
    .map((note, at) => ({ ...note, name: `note ${at}.md` }));
  const nameOf = new Map(notes.map(({ key, name }) => [key, name]));
  const questions = readJson(data, "multihop", set, "questions.json").map(({ question, gold_titles, paragraphs }) => {
    const keys =
      gold_titles ?? paragraphs.filter((one) => one.is_supporting).map((one) => keyOf(one.title, one.paragraph_text));
    return { question, gold: keys.map((key) => nameOf.get(key)) };
  });
  return { notes, questions };
}

/** Each meeting as a transcript. `gold` are the spans of its text that a query's annotators marked. */
export function loadMeetings(data: string) {
  const folder = path.join(data, "qmsum");
  return readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(".json"))
    .sort()
    .map((file, at) => {
      const { meeting_transcripts: turns, specific_query_list: queries } = readJson(folder, file);
      const lines = turns.map(({ speaker, content }) => `${speaker}: ${content}\n\n`);
      const offsetOf = (turn: number) => lines.slice(0, turn).join("").length;
      const questions = queries.map(({ query, relevant_text_span: spans }) => ({
        question: query,
        gold: spans.map(([first, last]) => [offsetOf(Number(first)), offsetOf(Number(last) + 1) - 2]),
      }));
      return { name: `meeting ${at}.md`, text: lines.join(""), questions };
    });
}

/** Plain BM25 (k1 1.2, b 0.75) over lower-cased words. The function gives the best items for a query. */
export function plainBm25<T extends { text: string }>(items: T[]) {
  const split = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const lengths = items.map(({ text }) => split(text).length);
  const usual = lengths.reduce((a, b) => a + b, 0) / items.length;
  const postings = new Map<string, Map<number, number>>();
  for (const [at, { text }] of items.entries())
    for (const word of split(text)) {
      const uses = postings.get(word) ?? new Map();
      postings.set(word, uses.set(at, (uses.get(at) ?? 0) + 1));
    }
  return (query: string, count: number) => {
    const scores = new Map<number, number>();
    for (const uses of split(query).map((word) => postings.get(word) ?? new Map())) {
      const rarity = Math.log(1 + (items.length - uses.size + 0.5) / (uses.size + 0.5));
      for (const [at, times] of uses)
        scores.set(
          at,
          (scores.get(at) ?? 0) + (rarity * times * 2.2) / (times + 1.2 * (0.25 + (0.75 * lengths[at]) / usual)),
        );
    }
    return [...scores]
      .sort(([, a], [, b]) => b - a)
      .slice(0, count)
      .map(([at]) => items[at]);
  };
}
