// What the scripted model is sent as a wiki grows, and under each strategy. A token is four characters.
import { readFileSync } from "node:fs";
import path from "node:path";
import { db } from "@/lib/platform/db";
import { amendSettings } from "@/lib/platform/settings";
import { answerQuestion } from "@/lib/search/ask/answer-question";
import { findFiles } from "@/lib/sources/read-files";
import { inventName } from "../support/invent-name";
import { startModelStub } from "../support/model-stub";
import { compile, newSpace, withPipeline } from "../support/scratch-database";

const SUBJECTS_PER_NOTE = 25;
const TRANSCRIPTS = 5;
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const about = (name: string) =>
  `## ${name}\n\n${name} is a label printer. ${name} has a quiet fan. ${name} prints on linen.`;

async function benchGrowth(stub) {
  const grant = await newSpace();
  const spent = async (work: () => Promise<unknown>) => {
    const before = stub.calls.length;
    await work();
    return sum(stub.calls.slice(before).map(({ tokens }) => tokens));
  };
  const figures = [];
  let subjects = 0;
  for (const size of [50, 5000]) {
    const notes = {};
    while (subjects < size)
      notes[`${subjects}.md`] = Array.from({ length: SUBJECTS_PER_NOTE }, () => about(inventName(subjects++))).join(
        "\n\n",
      );
    await compile(grant, notes);
    const articles = await db().article.count({ where: { spaceId: grant.spaceId, published: true } });
    const [known, fresh] = [inventName(size - 7), inventName(size + 9000)];
    const note = await spent(() =>
      compile(grant, { [`new ${size}.md`]: `${known} weighs two kilograms.\n\n${about(fresh)}` }),
    );
    const question = await spent(() => answerQuestion(grant, { question: `Which label printer is ${known}?` }));
    const largest = Math.max(...stub.calls.map(({ tokens }) => tokens));
    console.log(
      `${articles} articles: a note costs ${note} tokens, a question ${question}; the largest prompt so far has ${largest}`,
    );
    figures.push({ note, question });
  }
  const growth = (key: string) => `${(figures[1][key] / figures[0][key]).toFixed(2)}×`;
  console.log(`Growth: a note ${growth("note")}, a question ${growth("question")}`);
}

async function benchStrategies(stub, data: string) {
  const files = await findFiles(path.join(data, "ethereum-calls", "meetings"));
  const longest = files
    .map(({ name, file }): [string, string] => [name, readFileSync(file, "utf8")])
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, TRANSCRIPTS);
  const size = sum(longest.map(([, text]) => text.length / 4));
  const main = [];
  for (const strategy of ["chunked", "summarize"]) {
    stub.reset();
    amendSettings({ IBID_STRATEGY: strategy, IBID_MODEL: "main", IBID_SUMMARY_MODEL: "cheap" });
    const grant = await newSpace();
    await compile(grant, longest);
    const rows = await db().modelCall.groupBy({
      by: ["model", "purpose"],
      where: { spaceId: grant.spaceId },
      _sum: { inputTokens: true, outputTokens: true },
    });
    console.log(
      `${strategy}, per source token (largest prompt ${Math.max(...stub.calls.map(({ tokens }) => tokens))}):`,
    );
    for (const { model, purpose, _sum } of rows)
      console.log(
        `  ${purpose} (${model}): ${(_sum.inputTokens / size).toFixed(2)} in, ${(_sum.outputTokens / size).toFixed(2)} out`,
      );
    main.push(sum(rows.filter(({ model }) => model === "main").map(({ _sum }) => _sum.inputTokens)));
  }
  console.log(`summarize sends the main model ${((100 * main[1]) / main[0]).toFixed(0)}% of what chunked does`);
}

export default async function (data: string) {
  const stub = await startModelStub();
  await withPipeline(async () => {
    amendSettings({ OPENAI_BASE_URL: stub.url });
    await benchGrowth(stub);
    await benchStrategies(stub, data);
  }).finally(stub.close);
}
