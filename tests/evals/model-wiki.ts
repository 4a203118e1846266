// Real minutes and transcripts through a model: what it costs, and wikis to read. It needs a model in the environment.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { db } from "@/lib/platform/db";
import { getHealth } from "@/lib/wiki/report/get-health";
import { auditWiki, reportAudit } from "../support/audit-wiki";
import { keepWiki } from "../support/keep-wiki";
import { readModelSettings } from "../support/model-from-environment";
import { compile, newSpace, withPipeline } from "../support/scratch-database";

const MINUTES = { first: "2021-02-02.md", count: 10 };
const CALLS = ["meetings/Meeting 176.md", "meetings/Meeting 194.md"];

function readMinutes(data: string): [string, string][] {
  const folder = path.join(data, "rust-lang-minutes", "minutes");
  const names = readdirSync(folder)
    .filter((name) => /^\d{4}-/.test(name) && name >= MINUTES.first)
    .sort();
  return names.slice(0, MINUTES.count).map((name) => [name, readFileSync(path.join(folder, name), "utf8")]);
}

/** Without the lines on which the note-takers listed decisions and actions. */
function readTranscripts(data: string): [string, string][] {
  const listed = JSON.parse(readFileSync(path.join(data, "ethereum-calls", "items.json"), "utf8"));
  return CALLS.map((file) => {
    const taken = listed.find((call) => call.file === file).items.flatMap(({ lines }) => lines);
    const lines = readFileSync(path.join(data, "ethereum-calls", file), "utf8").split("\n");
    return [path.basename(file), lines.filter((_, at) => !taken.includes(at + 1)).join("\n")];
  });
}

async function run(name: string, files: [string, string][]) {
  const grant = await newSpace();
  await compile(grant, files);
  const audit = await auditWiki(grant);
  keepWiki(name, audit.files);
  reportAudit(name, audit);
  for (const { text, fault } of (await getHealth(grant)).rejected.items)
    console.log(`  Refused, because ${fault}: ${text}`);
  const size = files.reduce((sum, [, text]) => sum + text.length / 4, 0);
  const where = { spaceId: grant.spaceId };
  const sums = { _count: true, _sum: { inputTokens: true, outputTokens: true } } as const;
  const stages = await db().modelCall.groupBy({ by: ["purpose"], where, ...sums, orderBy: { _min: { id: "asc" } } });
  const all = { purpose: "in all", ...(await db().modelCall.aggregate({ where, ...sums })) };
  const { _sum: planned } = await db().plan.aggregate({ where, _sum: sums._sum });
  const per = ({ inputTokens, outputTokens }) =>
    `${(inputTokens / size).toFixed(2)} in, ${(outputTokens / size).toFixed(2)} out`;
  console.log(`  For each of its ${Math.round(size)} tokens (estimated at ${per(planned)}):`);
  for (const { purpose, _count, _sum } of [...stages, all]) console.log(`  ${purpose}: ${per(_sum)}, ${_count} calls`);
}

export default async function (data: string) {
  const model = readModelSettings();
  if (!model) return console.log("Skipped: set OPENAI_BASE_URL or OPENAI_API_KEY.");
  await withPipeline(
    () => Promise.all([run("minutes", readMinutes(data)), run("calls", readTranscripts(data))]),
    model,
  );
}
