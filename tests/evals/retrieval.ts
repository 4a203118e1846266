// Passage recall at 5 through the real ingest and search, beside plain BM25. SETS=2wiki,musique,qmsum chooses sets.
import { setTimeout as sleep } from "node:timers/promises";
import { remember } from "@/lib/base/remember";
import { getText } from "@/lib/documents/read-documents";
import { db } from "@/lib/platform/db";
import { amendSettings } from "@/lib/platform/settings";
import { searchSpace } from "@/lib/search/search-space";
import { requireTransformers } from "@/lib/search/vectors/embed";
import { openEmbedding } from "@/lib/search/vectors/store-vectors";
import { loadMeetings, loadMultihop, plainBm25 } from "../support/retrieval-sets";
import { compile, newSpace, withPipeline } from "../support/scratch-database";

const TOP = 5;
type Found = { sourceId: string; start?: number; end?: number };

/** `score` is from 0 to 1. `passages` are what plain BM25 ranks. */
async function compare(
  label: string,
  grant,
  passages,
  questions: { question: string; sourceId?: string; score: (found: Found[]) => number }[],
) {
  const mean = async (find: (question: string, sourceId?: string) => Found[] | Promise<Found[]>) => {
    let sum = 0;
    for (const { question, sourceId, score } of questions) sum += score(await find(question, sourceId));
    return ((100 * sum) / questions.length).toFixed(1);
  };
  const bm25 = remember((sourceId: string) =>
    plainBm25<Found & { text: string }>(passages.filter((passage) => !sourceId || passage.sourceId === sourceId)),
  );
  const search = (q: string, sourceId?: string) => searchSpace(grant, { q, in: "passages", sourceId, limit: TOP });
  const figures = [
    `BM25 ${await mean((question, sourceId = "") => bm25(sourceId)(question, TOP))}`,
    `Ibid ${await mean(search)}`,
  ];
  if (await embedAll(grant)) figures.push(`with local embeddings ${await mean(search)}`);
  amendSettings({ IBID_EMBEDDINGS: "off" });
  console.log(`${label}: ${figures.join(", ")}`);
}

async function embedAll({ spaceId }) {
  try {
    requireTransformers();
  } catch (error) {
    console.log(`Not measured with embeddings. ${error.message}`);
    return false;
  }
  amendSettings({ IBID_EMBEDDINGS: "local" });
  await openEmbedding();
  for (;;) {
    await sleep(2000);
    const { status, reason } = (await db().workItem.findFirst({ where: { kind: "embed", spaceId } })) ?? {};
    if (status === "done") return true;
    if (status === "failed" || reason) throw new Error(`Embedding stopped: ${reason}`);
  }
}

async function scoreMultihop(data: string, set: "2wiki" | "musique", titled: boolean) {
  const [grant, { notes, questions }] = [await newSpace(), loadMultihop(data, set, titled)];
  const receipts = await compile(
    grant,
    notes.map(({ name, text }) => [name, text]),
  );
  const nameOf = new Map(receipts.map(({ id, name }) => [id, name]));
  await compare(
    titled ? set : `${set} without titles`,
    grant,
    notes.map(({ text }, at) => ({ text, sourceId: receipts[at].id })),
    questions.map(({ question, gold }) => ({
      question,
      score: (found) =>
        gold.filter((name) => found.some(({ sourceId }) => nameOf.get(sourceId) === name)).length / gold.length,
    })),
  );
}

/** All the meetings are in one space, and BM25 ranks the same passages that Ibid does. */
async function scoreMeetings(data: string) {
  const [grant, meetings] = [await newSpace(), loadMeetings(data)];
  const receipts = await compile(
    grant,
    meetings.map(({ name, text }) => [name, text]),
  );
  const questions = [];
  for (const [at, { id }] of receipts.entries()) {
    if ((await getText(grant, id)).text.trim() !== meetings[at].text.trim())
      throw new Error("Rendering moved the marked spans.");
    for (const { question, gold } of meetings[at].questions) {
      const isRelevant = ({ sourceId, start, end }: Found) =>
        sourceId === id && gold.some(([from, to]) => start < to && end > from);
      questions.push({ question, sourceId: id, score: (found) => Number(found.some(isRelevant)) });
    }
  }
  const entries = await db().searchEntry.findMany({
    where: { spaceId: grant.spaceId, type: "passage" },
    omit: { terms: true, counts: true },
  });
  const passages = entries.map((entry) => ({ ...entry, sourceId: entry.ownerId }));
  await compare("qmsum, within the query's meeting", grant, passages, questions);
  await compare(
    "qmsum, across all meetings",
    grant,
    passages,
    questions.map(({ question, score }) => ({ question, score })),
  );
}

export default (data: string) =>
  withPipeline(async () => {
    for (const set of (process.env.SETS ?? "musique,2wiki,qmsum").split(",")) {
      if (set === "2wiki" || set === "musique")
        for (const titled of [true, false]) await scoreMultihop(data, set, titled);
      else await scoreMeetings(data);
    }
  });
