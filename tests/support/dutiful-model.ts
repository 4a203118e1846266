import { sha256 } from "@/lib/base/ids";

/** An extraction's reply, from claims that each name their subject and `at`, and are facts unless they say otherwise. */
export function extracted(claims: { subject?: string }[], more: object = {}) {
  const shaped = (claim) =>
    "action" in claim
      ? { owner: "", due: "", state: "open", ...claim }
      : "decision" in claim
        ? { why: "", ...claim }
        : "property" in claim
          ? { from: "", ...claim }
          : "list" in claim
            ? claim
            : { kind: "fact", ...claim };
  const subjects = claims.map(({ subject = "", ...claim }) => ({
    name: subject,
    also: "",
    claims: [{ part: "", ...shaped(claim) }],
  }));
  return { language: "en", date: "", people: [], subjects, ...more };
}

/** An extraction request's sentences, as [number, text]. */
export const sentencesOf = ({ passages }): [number, string][] =>
  passages
    .flatMap(({ sentences }) => Object.entries<string>(sentences))
    .map(([number, text]) => [Number(number), text]);

/** The rows of a request that lists claims by subject. */
export const rowsOf = (bySubject: object) =>
  Object.values(bySubject)
    .flat()
    .map(([number, about, text]) => ({ number, about, text }));

const retell = (claims) =>
  rowsOf(claims)
    .filter(({ about }) => !/replaced|disputed|action/.test(about))
    .map(({ number, text }) => ({ text: `As recorded, ${text}`, at: [number] }));

/** What a dutiful model would answer, by the name of the reply's schema. */
export const DUTIFUL = {
  extract: (input) =>
    extracted(sentencesOf(input).map(([number, text]) => ({ text, at: [number], subject: text.split(" ")[0] }))),
  identify: () => ({ same: [], unsure: [], parts: [] }),
  reconcile: () => ({ judgements: [], misread: [] }),
  classify: ({ subjects }) => ({
    pages: subjects.map(([number, title]) => ({
      subjects: [number],
      article: 0,
      title,
      type: "project",
      topic: "Birds",
    })),
  }),
  write: ({ claims, outline }) =>
    outline
      ? { lead: [], sections: [{ heading: "Details", paragraphs: [retell(claims)] }], index: "" }
      : { lead: retell(claims), sections: [], index: "" },
  introduce: ({ claims }) => ({ lead: retell(claims).slice(0, 3), index: "" }),
  verify: ({ sentences }) => ({ faults: [], supported: sentences.map(([number]) => number) }),
  repair: () => ({ repairs: [] }),
  answer: ({ findings }) => ({
    search: [],
    open: [],
    asOf: "",
    answer: findings[1] ? [{ text: `As recorded, ${findings[1].text}`, at: [1] }] : [],
  }),
  /** Keeps the longest sentences, up to the fifth that it is asked to aim at. */
  summarize: ({ passages }) => {
    const sentences = passages.flatMap((passage) => Object.entries<string>(passage.sentences));
    let room = sentences.reduce((sum, [, text]) => sum + text.length, 0) / 5;
    const kept = sentences
      .toSorted(([, a], [, b]) => b.length - a.length)
      .filter(([, text], rank) => (room -= text.length) >= 0 || rank === 0);
    return {
      notes: sentences
        .filter((one) => kept.includes(one))
        .map(([number, text]) => ({ text, sentences: [Number(number)] })),
    };
  },
  /** Texts are alike when they share words. */
  embed: (text: string, size = 16) => {
    const vector = Array(size).fill(0.01);
    for (const word of text.toLowerCase().match(/\p{L}{4,}/gu) ?? [])
      vector[Number.parseInt(sha256(word).slice(0, 6), 16) % size]++;
    return vector;
  },
  adjudicate: () => ({ reason: "The quotes do not say.", ruling: "person", winner: null }),
  match: () => ({ pairs: [] }),
  alias: () => ({ aliases: [] }),
};

/** A judge that finds each [words of one claim, kind, words of another] whenever it is shown both. */
export const judging =
  (...wanted: [string, string, string][]) =>
  (input) => {
    const rows = [...rowsOf(input.new), ...rowsOf(input.known)];
    const judgements = wanted.flatMap(([one, is, other]) => {
      const [a, b] = [one, other].map((words) => rows.find(({ text }) => text.includes(words))?.number);
      return a && b ? [{ a, b, why: `${one}, not ${other}.`, is }] : [];
    });
    return { judgements, misread: [] };
  };
