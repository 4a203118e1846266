// Search latency at 10,000 passages and in the same space grown to 100,000. The passages are real sentences, dealt at random.
import { readSource } from "@/inngest/functions/read-source";
import { db } from "@/lib/platform/db";
import { searchSpace } from "@/lib/search/search-space";
import { findFormat } from "@/lib/sources/formats";
import { receiveSources } from "@/lib/sources/receive-sources";
import { loadMeetings, loadMultihop } from "../support/retrieval-sets";
import { newSpace, openDatabase } from "../support/scratch-database";
import { percentile } from "../support/timing";

const PASSAGES_PER_NOTE = 250;
const step = { run: (_id, work) => work() };

export default async function (data: string) {
  const [wiki, musique, meetings] = [
    loadMultihop(data, "2wiki", false),
    loadMultihop(data, "musique", false),
    loadMeetings(data),
  ];
  const sentences = [...wiki.notes, ...musique.notes, ...meetings].flatMap(({ text }) => text.split(/(?<=[.?!])\s+/));
  const questions = [...wiki.questions, ...musique.questions, ...meetings.flatMap((one) => one.questions)].map(
    ({ question }) => question,
  );
  const queries = [...questions, ...questions.map((question) => question.split(" ").slice(-2).join(" "))];
  let seed = 7;
  const deal = () => {
    seed = (seed * 48271) % 2147483647;
    return sentences[seed % sentences.length].replace(/\s+/g, " ");
  };
  const makePassage = (_, at: number) => `## Part ${at}\n\n${Array.from({ length: 7 }, deal).join(" ")}`;

  const close = await openDatabase();
  try {
    const grant = await newSpace();
    const slowest = [];
    let [passages, notes] = [0, 0];
    for (const size of [10_000, 100_000]) {
      while (passages < size) {
        const uploads = [notes++, notes++].map((note) => ({
          ...{ name: `${note}.md`, format: findFormat("a.md"), mode: "retrieval" },
          bytes: Buffer.from(Array.from({ length: PASSAGES_PER_NOTE }, makePassage).join("\n\n")),
        }));
        await receiveSources(grant, uploads);
        const items = await db().workItem.findMany({ where: { kind: "read", status: "pending" } });
        await Promise.all(
          items.map(({ id, userId }) => readSource().handler({ event: { data: { workId: id, userId } }, step })),
        );
        const before = passages;
        passages = await db().searchEntry.count();
        if (passages === before) throw new Error("The notes gave no passage.");
      }
      const times = [];
      let answered = 0;
      for (const q of queries) {
        const started = performance.now();
        answered += Number((await searchSpace(grant, { q, limit: 20 })).length > 0);
        times.push(performance.now() - started);
      }
      const at = (share: number) => percentile(times, share);
      console.log(
        `${passages.toLocaleString("en")} passages: median ${at(0.5).toFixed(0)} ms, p95 ${at(0.95).toFixed(0)} ms; ${answered} of ${times.length} queries had results`,
      );
      slowest.push(at(0.95));
    }
    console.log(`Growth of p95: ${(slowest[1] / slowest[0]).toFixed(2)}×`);
  } finally {
    await close();
  }
}
