import { afterAll, beforeAll, beforeEach } from "vitest";
import { authorize } from "@/lib/access/authorize";
import { newId } from "@/lib/base/ids";
import { db } from "@/lib/platform/db";
import { amendSettings } from "@/lib/platform/settings";
import { listClaims } from "@/lib/truth/list-claims";
import { articleMarkdown } from "@/lib/wiki/export/article-markdown";
import { getArticle } from "@/lib/wiki/read/get-article";
import { extracted, sentencesOf } from "./dutiful-model";
import { untilIdle } from "./in-process";
import { startModelStub } from "./model-stub";

export const COMPILERS = ["extractive", "model"];

/** What a good model makes of the sentence forms that the tests of people's edits use. The title is every other claim's subject. */
function read(input) {
  const { title, author } = input.source;
  const subject = title.split(" ")[0];
  const sentences = sentencesOf(input);
  const steps = subject === "Opening" ? sentences.filter(([, text]) => text.startsWith("- ")) : [];
  const claims = sentences.slice(0, sentences.length - steps.length).flatMap(([number, line]) => {
    const text = line.replace(/^- /, "");
    const own = { subject, text, at: [number] };
    const [, property, value] = /^The (?:\w+ )?(deposit|budget) is (.+)\.$/.exec(text) ?? [];
    const [, owner] = /^(\w+ \w+) to /.exec(text) ?? [];
    const [, promise] = /^I (will .+)/.exec(text) ?? [];
    if (property) return { ...own, property, value };
    if (promise) return { ...own, action: `${author} ${promise}`, owner: author };
    if (owner)
      return { ...own, action: text, owner, state: JSON.stringify(input).includes("ticked or") ? "done" : "open" };
    return text.startsWith("Attendees") ? [] : own;
  });
  const list = steps.length > 0 ? [{ subject, list: "Steps", at: steps.map(([number]) => number) }] : [];
  const names = new Set(JSON.stringify(input).match(/\b(?:Bo|Cy|Robert) (?:Lind|Park|Vale)/g));
  return extracted([...claims, ...list], { people: [...names].map((name) => ({ name, also: [] })) });
}

/** Has the tests around it use this compiler. Gives the model's stand-in. */
export function withCompiler(compiler: string) {
  const model: { stub?: Awaited<ReturnType<typeof startModelStub>> } = {};
  beforeAll(async () => {
    model.stub = await startModelStub();
  });
  afterAll(() => model.stub.close());
  beforeEach(() => {
    model.stub.reset().script.extract = read;
    amendSettings({ OPENAI_BASE_URL: compiler === "model" ? model.stub.url : "" });
  });
  return model;
}

export async function addEditor({ spaceId }, name: string) {
  const { id: userId } = await db().user.create({ data: { id: newId(), email: newId(), name } });
  await db().member.create({ data: { spaceId, userId, role: "editor" } });
  return authorize(userId, spaceId, "source:write");
}

/** A page as Markdown, without its references, once the space is idle. */
export async function readPage(grant, slug: string) {
  await untilIdle(grant);
  const markdown = articleMarkdown(await getArticle(grant, slug), { page: () => "x", source: () => "x" }, false);
  return markdown.replace(/\n\[\^1\]: [\s\S]*/, "").replace(/\[\^\w+\]|\*\*|\[|\]\(x\)/g, "");
}

export const unstruck = (markdown: string) => markdown.replace(/~~.*?~~/g, "");

export async function listAll(grant, filter: object = {}) {
  await untilIdle(grant);
  return (await listClaims(grant, { limit: 200, cursor: "", ...filter })).items;
}

export const findClaim = async (grant, words: string) =>
  (await listAll(grant)).find(({ text, items }) => [text, ...(items ?? [])].join(" ").includes(words));

export const meeting = (title: string, text: string) => `# ${title}\n\nAttendees: Bo Lind, Cy Park\n\n${text}`;
