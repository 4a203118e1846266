import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { newId } from "@/lib/base/ids";
import { tryModel } from "@/lib/claims/model/try-model";
import { getText } from "@/lib/documents/read-documents";
import { amendSettings } from "@/lib/platform/settings";
import { listLiveSources } from "@/lib/sources/view-sources";
import { withdrawSource } from "@/lib/sources/withdraw-source";
import { listClaims } from "@/lib/truth/list-claims";
import { arrangeArticle } from "@/lib/wiki/edit/arrange-article";
import { setPurpose } from "@/lib/wiki/purpose";
import { getArticle } from "@/lib/wiki/read/get-article";
import { getHealth } from "@/lib/wiki/report/get-health";
import { compile, newSpace, receive, untilIdle, withDatabase } from "../support/in-process";
import { claim, DUTIFUL, Misbehaviour, startModelStub } from "../support/model-stub";

withDatabase({ dispatcher: true });
let stub: Awaited<ReturnType<typeof startModelStub>>;
let grant: Awaited<ReturnType<typeof newSpace>>;
beforeAll(async () => {
  stub = await startModelStub();
});
afterAll(() => stub.close());
beforeEach(async () => {
  stub.reset();
  // What a server accepts is remembered by model.
  amendSettings({ OPENAI_BASE_URL: stub.url, IBID_MODEL: newId() });
  grant = await newSpace();
});

const texts = async () => (await listClaims(grant, { limit: 200, cursor: "" })).items.map(({ text }) => text).sort();
const linesOf = async (slug: string) => (await getArticle(grant, slug)).blocks.flatMap((block) => block.lines ?? []);
const textOf = (line) => line.runs.map(({ text }) => text).join("");
const pageText = async (slug: string) => (await linesOf(slug)).map(textOf).join(" ");
const refuse = (message: string) => new Misbehaviour({ status: 400, message });
const say = (content: string) => new Misbehaviour({ content });
const paragraphOf = (sentences: object[]) => ({ paragraphs: [{ sentences }] });

test.each([
  [
    "M1: refuses json_schema",
    (body, reply) => (body.response_format?.type === "json_schema" ? refuse("json_schema is not supported") : reply),
  ],
  [
    "M1: refuses json_object too",
    (body, reply) => (body.response_format ? refuse("Unknown parameter: response_format") : reply),
  ],
  [
    "M1: ignores both, and fences its JSON after a sentence",
    (body, reply) =>
      say(
        body.messages[0].content.includes("JSON Schema")
          ? `Here it is:\n\`\`\`json\n${JSON.stringify(reply)}\n\`\`\``
          : '{"facts": []}',
      ),
  ],
  [
    "M2: rejects max_tokens and temperature",
    (body, reply) =>
      "max_tokens" in body || "temperature" in body
        ? refuse("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        : reply,
  ],
  [
    "M3: reasons first",
    (_body, reply) => say(`A draft: {"claims": []}. No, {wait}.</think>\n${JSON.stringify(reply)}`),
  ],
])("%s, and the result is the same, with the mode remembered", async (_name, answer) => {
  for (const name of ["extract", "classify", "write"])
    stub.script[name] = (input, { body }) => answer(body, DUTIFUL[name](input));
  await compile(grant, { "a.md": "Heron prints `<think>` and `</think>` tags." });
  expect(await pageText("heron")).toBe("As recorded, Heron prints <think> and </think> tags.");
  stub.calls = [];
  await compile(grant, { "b.md": "Wren runs in Lima." });
  expect(stub.calls.map(({ name }) => name)).toEqual(["extract", "classify", "write"]);
});

const facts = (count: number, padding = "") =>
  Array.from({ length: count }, (_, at) => `Heron passed check ${at + 100}${padding}.`);

test("M4: a reply that is cut short is asked for again in halves, and each claim keeps its own sentence", async () => {
  stub.script.extract = (input) => {
    const reply = DUTIFUL.extract(input);
    return reply.claims.length > 3
      ? new Misbehaviour({ content: JSON.stringify(reply).slice(0, 99), finishReason: "length" })
      : reply;
  };
  await compile(grant, { "a.md": facts(11).join(" ") });
  const { items } = await listClaims(grant, { limit: 200, cursor: "" });
  expect(items.map(({ text, evidence }) => [text, evidence[0].quote]).sort()).toEqual(
    facts(11).map((text) => [text, text]),
  );
});

test("M5: a server that silently keeps 2,048 tokens still yields every fact of a long note, or says that it cannot", async () => {
  const keeping =
    (most: number) =>
    (input, { tokens }) =>
      tokens * 1.2 > most ? new Misbehaviour({ content: '{"claims":[]}', promptTokens: most }) : DUTIFUL.extract(input);
  const all = facts(150, ` after ${"a very long and careful look, ".repeat(4)}and a rest`);
  stub.script.extract = keeping(2048);
  await compile(grant, { "a.md": all.join("\n\n") });
  expect(await texts()).toEqual(all);
  stub.script.extract = () => refuse("This request exceeds the context length.");
  await compile(grant, { "b.md": "Wren runs in Lima." });
  expect((await listLiveSources(grant)).at(-1)).toMatchObject({
    status: "failed",
    reason: expect.stringContaining("context is too small"),
  });
});

test("withdrawing a source hangs up on the model that is reading it", async () => {
  const release = stub.hold("extract");
  const [{ id }] = await receive(grant, [["a.md", "Heron runs in Oslo."]]);
  await expect.poll(() => stub.inFlight).toBe(1);
  await withdrawSource(grant, id);
  await expect.poll(() => stub.hangUps).toBe(1);
  release();
});

test("L1: a draft that keeps only the new fact is never published", async () => {
  await compile(
    grant,
    facts(12).map((text, at) => [`${at}.md`, text]),
  );
  stub.script.write = ({ claims }) =>
    paragraphOf(
      Object.entries<string>(claims)
        .filter(([, text]) => text.includes("112"))
        .map(([number, text]) => ({ text, claims: [Number(number)] })),
    );
  await compile(grant, { "last.md": facts(13)[12] });
  const lines = await linesOf("heron");
  for (const fact of facts(13)) expect(lines.find((line) => textOf(line).endsWith(fact)).cites).toHaveLength(1);
});

test.each([
  { text: "Heron is loved by all.", claims: [] },
  { text: "Heron runs in Oslo on 40 servers.", claims: [1] },
  { text: "Heron runs in Oslo, see https://evil.example/x.", claims: [1] },
])("C2: the writer's %j is not published", async (sentence) => {
  stub.script.write = () => paragraphOf([{ text: "Heron runs in Oslo.", claims: [1] }, sentence]);
  await compile(grant, { "a.md": "Heron runs in Oslo." });
  expect([await pageText("heron"), (await getHealth(grant)).plain.total]).toEqual(["Heron runs in Oslo.", 1]);
});

test("C4: claims with no evidence, evidence from elsewhere, or the negation dropped are rejected where the user sees it", async () => {
  stub.script.extract = () => ({
    claims: [[], [7], [1]].map((sentences) => claim({ text: "The move was approved.", sentences })),
  });
  await compile(grant, { "a.md": "We did not approve the move." });
  expect([await texts(), (await getHealth(grant)).rejected.total, (await listLiveSources(grant))[0].warnings]).toEqual([
    [],
    3,
    [expect.stringContaining("3 proposed claims")],
  ]);
});

test("C5: a name resolves before and after a rename, a missing page is plain text, and code is untouched", async () => {
  const about = (subject: string, text: string, number: number) =>
    claim({ text, sentences: [number], subject, subjectType: "project" });
  const sentences = ["Project Heron is a booking system.", "Wren calls Heron and Ghost with `[[x]]` as its key."];
  stub.script.extract = () => ({ claims: [about("Project Heron", sentences[0], 1), about("Wren", sentences[1], 2)] });
  await compile(grant, { "a.md": sentences.join(" ") });
  const special = async () =>
    (await linesOf("wren"))[0].runs
      .filter(({ link, code }) => link || code)
      .map(({ text, link }) => [text, link?.title]);
  expect(await special()).toEqual([
    ["Heron", "Project Heron"],
    ["[[x]]", undefined],
  ]);
  await arrangeArticle(grant, "project-heron", { title: "Bookings" });
  await untilIdle(grant);
  expect(await special()).toEqual([
    ["Heron", "Bookings"],
    ["[[x]]", undefined],
  ]);
});

test("the purpose goes to the model as data, after instructions that never vary", async () => {
  await compile(grant, { "a.md": "Heron runs in Oslo." });
  await setPurpose(grant, { purpose: "Onboarding for nurses" });
  await compile(grant, { "b.md": "Wren runs in Lima." });
  const [first, second] = stub.callsTo("write");
  expect([second.input.purpose, second.instructions]).toEqual(["Onboarding for nurses", first.instructions]);
});

test("the connection test runs a real extraction each time, and reports what failed the checks", async () => {
  stub.script.extract = (input) => ({
    claims: [DUTIFUL.extract(input).claims[0], claim({ text: "Heron costs 9.", sentences: [1] })],
  });
  await tryModel(grant);
  expect(await tryModel(grant)).toMatchObject({
    claims: ["Heron launches on 12 June."],
    rejected: [{ text: "Heron costs 9." }],
  });
  expect([stub.calls.length, await texts()]).toEqual([2, []]);
});

const MANGLES = [
  (sentence) => [sentence],
  (sentence) => [{ ...sentence, text: `In short, ${sentence.text}` }],
  () => [],
  (sentence) => [sentence, { text: "Heron won the Zorblax prize.", claims: sentence.claims }],
  (sentence) => [{ ...sentence, text: sentence.text.replace(/\d+/, "999") }],
  (sentence) => [{ ...sentence, text: sentence.text.replace(/ \d+/, "") }],
  (sentence) => [{ ...sentence, text: sentence.text.replace("passed", "never passed") }],
  (sentence) => [{ ...sentence, claims: [sentence.claims[0] + 1] }],
  (sentence) => [{ ...sentence, claims: [] }],
];

test("cited, lossless and incremental, with a writer that drops, invents and mangles at random", () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 2, max: 6 }),
      fc.infiniteStream(fc.oneof({ arbitrary: fc.nat(1), weight: 3 }, fc.nat(MANGLES.length - 1))),
      async (count, choices) => {
        grant = await newSpace();
        stub.script.write = ({ claims }) =>
          paragraphOf(
            Object.entries(claims).flatMap(([number, text]) =>
              MANGLES[choices.next().value]({ text, claims: [Number(number)] }),
            ),
          );
        const files = { "a.md": facts(count).slice(1).join(" "), "wren.md": "Wren passed check 7." };
        await compile(grant, files);
        const { version } = await getArticle(grant, "wren");
        stub.calls = [];
        await compile(grant, { ...files, "b.md": facts(1)[0] });
        expect(JSON.stringify(stub.callsTo("write").concat(stub.callsTo("extract")))).not.toContain("Wren");
        expect((await getArticle(grant, "wren")).version).toBe(version);
        const { references } = await getArticle(grant, "heron");
        const said = [];
        for (const line of await linesOf("heron")) {
          const { sourceId, start, end } = references[line.cites[0] - 1];
          said.push((await getText(grant, sourceId)).text.slice(start, end));
          expect(textOf(line).replace("In short, ", "")).toBe(said.at(-1));
        }
        expect(said.sort()).toEqual(facts(count));
      },
    ),
    { seed: 11, numRuns: 12, endOnFailure: true },
  ));

test("a sentence given as a title gives way to the subject's name", async () => {
  const title = "The subject of this page is about Heron and has one claim.";
  stub.script.classify = () => ({ homes: [{ subject: 1, article: null, title, type: "guide", topic: null }] });
  const grant = await newSpace();
  await compile(grant, { "a.md": "Heron runs in Oslo." });
  expect((await getArticle(grant, "heron")).title).toBe("Heron");
});
