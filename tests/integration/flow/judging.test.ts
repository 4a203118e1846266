import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { call, signUp } from "../../support/api";
import { DUTIFUL, extracted, judging, rowsOf, sentencesOf } from "../../support/dutiful-model";
import { findInDatabase } from "../../support/find-in-database";
import { startIbid } from "../../support/ibid";
import { Misbehaviour, startModelStub } from "../../support/model-stub";

let ibid: Awaited<ReturnType<typeof startIbid>>;
let stub: Awaited<ReturnType<typeof startModelStub>>;
let ana: Awaited<ReturnType<typeof signUp>>;
beforeAll(async () => {
  stub = await startModelStub();
  ibid = await startIbid({ OPENAI_BASE_URL: stub.url });
});
afterAll(() => Promise.all([ibid.dispose(), stub.close()]));
beforeEach(async () => {
  stub.reset();
  ana = await signUp(ibid.url);
});

const JAN = { "2024-01-05.md": "Packing happens in Leeds." };
const APR = { "2024-04-05.md": "Boxes now leave from York." };
const SEP = { "2024-09-05.md": "Everything ships out of Hull." };
const texts = async (status: string) => (await ana.list("claims", `status=${status}`)).map(({ text }) => text).sort();
const page = async (slug: string) => (await ana.get(`articles/${slug}`)).markdown.split("[^1]:")[0];

test.each([
  ["after", [JAN, APR]],
  ["before", [APR, JAN]],
  ["with", [{ ...JAN, ...APR }]],
])("a change in other words, arriving %s what it changes, is shown where the old claim was", async (_when, uploads) => {
  // The judge has it the wrong way round, and the dates put that right.
  stub.script.reconcile = judging(["Leeds", "replaces", "York"]);
  for (const files of uploads) await ana.compile(files);
  expect([await texts("standing"), await texts("superseded")]).toEqual([Object.values(APR), Object.values(JAN)]);
  expect(await page("packing")).toMatch(
    /As recorded, .*now leave from York[\s\S]*## Timeline[\s\S]*~~Packing happens in Leeds\.~~/,
  );
  expect(await page("packing?asOf=2024-02-01")).toMatch(/^(?![\s\S]*(?:York|~~))[\s\S]*Leeds/);
});

test("a judgement is on the page's history with its reason; undoing it outlasts a recompile, and can be undone", async () => {
  stub.script.reconcile = judging(["York", "replaces", "Leeds"]);
  const [{ id }] = await ana.compile({ ...JAN, ...APR });
  const [{ claim, other, ...judgement }] = await ana.list("articles/packing/judgements");
  expect([judgement, claim.text]).toMatchObject([
    { kind: "replaces", by: "model", reason: "York, not Leeds." },
    APR["2024-04-05.md"],
  ]);
  await ana.change("POST", "judgements", { claimId: claim.id, kind: "coexist", otherId: other.id });
  await ana.change("POST", `sources/${id}/reprocess`);
  expect([await texts("superseded"), await page("packing")]).toEqual([[], expect.not.stringContaining("York")]);
  expect(await ana.list("articles/packing/judgements")).toMatchObject([{ kind: "coexist", by: "person" }]);
  await ana.change("DELETE", `judgements/${judgement.id}`);
  expect(await texts("superseded")).toEqual(Object.values(JAN));
});

test("when the middle of three goes the last stays current, and the reasons that the judge wrote beside it go too", async () => {
  stub.script.reconcile = judging(["Quillby", "replaces", "Leeds"], ["Hull", "replaces", "Quillby"]);
  const [, middle, last] = await ana.compile({ ...JAN, "2024-04-05.md": "Boxes now leave from Quillby.", ...SEP });
  await ana.change("DELETE", `sources/${middle.id}?erase=true`);
  expect([await texts("standing"), await findInDatabase(ibid.env.IBID_DATA_DIR, "Quillby")]).toEqual([
    Object.values(SEP),
    [],
  ]);
  expect(await page("packing")).toContain("Hull");
  await ana.change("DELETE", `sources/${last.id}`);
  expect([await texts("standing"), await page("packing")]).toEqual([
    Object.values(JAN),
    expect.not.stringContaining("Hull"),
  ]);
});

test("a restored source is compared with what came while it was away", async () => {
  stub.script.reconcile = judging(["York", "replaces", "Leeds"]);
  const [{ id }] = await ana.compile(JAN);
  await ana.change("DELETE", `sources/${id}`);
  await ana.compile(APR);
  await ana.change("POST", `sources/${id}/restore`);
  expect(await texts("superseded")).toEqual(Object.values(JAN));
});

test("a disagreement across subjects and dates is one dispute, on both pages, until a person rules", async () => {
  stub.script.reconcile = judging(["York", "disagree", "Leeds"]);
  await ana.compile({ ...JAN, ...APR });
  for (const slug of ["packing", "boxes"]) expect(await page(slug)).toMatch(/Sources disagree[\s\S]*Leeds[\s\S]*York/);
  const [{ id, claims }] = (await ana.get("review")).disputes;
  await ana.change("PUT", `disputes/${id}/ruling`, { keep: claims[0].id });
  expect([await texts("standing"), stub.callsTo("adjudicate")]).toEqual([[claims[0].text], []]);
});

test("when the model is unsure both stand and the inbox asks", async () => {
  stub.script.reconcile = judging(["York", "unsure", "Leeds"]);
  await ana.compile({ ...JAN, ...APR });
  const [{ claim, other }] = (await ana.get("review")).questions;
  expect(await texts("standing")).toHaveLength(2);
  await ana.change("POST", "judgements", { claimId: claim.id, kind: "replaces", otherId: other.id });
  expect([await texts("superseded"), (await ana.get("review")).questions]).toEqual([Object.values(JAN), []]);
});

test("the model's word that two values both hold outranks their slot", async () => {
  stub.script.extract = (input) =>
    extracted(
      sentencesOf(input).map(([at, text]) => ({
        subject: "Box",
        property: "price",
        value: /£\d+/.exec(text)[0],
        text,
        at: [at],
      })),
    );
  stub.script.reconcile = judging(["£29", "coexist", "£39"]);
  await ana.compile({ "2024-01-05.md": "A box is £39.", "2024-04-05.md": "At Easter it is £29." });
  expect(await texts("superseded")).toEqual([]);
});

test("two claims of one sentence each have their own words as evidence, and the verifier and the reader see all of it", async () => {
  const parts = ["a large box is £59", "a small one £39"];
  const text = `From May ${parts.join(" and ")}.`;
  stub.script.extract = () => extracted(parts.map((part) => ({ subject: "Boxes", text: part, at: [1], part })));
  await ana.compile({ "2024-01-05.md": text });
  const evidence = (await ana.list("claims")).flatMap((claim) => claim.evidence);
  expect(evidence.map(({ start, end, quote }) => [text.slice(start, end), quote]).sort()).toEqual(
    parts.map((part) => [part, part]),
  );
  expect(JSON.stringify(stub.callsTo("verify")[0].input.quotes)).toContain(text);
  expect((await ana.get("articles/boxes")).markdown.match(/^\[\^\d\]: “.*”/gm)).toEqual([`[^1]: “${text}”`]);
});

test("a claim that cites a sentence and a part of the next keeps both in its quote", async () => {
  const claim = { subject: "Boxes", text: "Boxes are at risk, as card is scarce.", at: [1, 2], part: "Card is scarce" };
  stub.script.extract = () => extracted([claim]);
  await ana.compile({ "2024-01-05.md": "I fear for the boxes. Card is scarce and vans are cheap." });
  expect(await ana.list("claims")).toMatchObject([{ evidence: [{ quote: "I fear for the boxes. Card is scarce" }] }]);
});

test("a sentence that is cited to say who is meant stays the evidence of its own claim alone", async () => {
  const sentences = ["Bo counted 41 crates.", "He is still counting the sacks."];
  const texts = [sentences[0], "Bo is still counting the sacks."];
  stub.script.extract = () => extracted(texts.map((text, at) => ({ subject: "Stock", text, at: [1, 1 + at] })));
  await ana.compile({ "2024-01-05.md": sentences.join(" ") });
  expect((await ana.list("claims")).map(({ evidence }) => evidence[0].quote).sort()).toEqual(sentences);
  expect(JSON.stringify(stub.callsTo("verify")[0].input.quotes)).toContain(sentences.join(" "));
});

test("a bare link beside a claim's words is evidence, but no footnote", async () => {
  stub.script.extract = () => extracted([{ subject: "Van", text: "Order 3067 is late.", at: [1, 3] }]);
  await ana.compile({ "2024-01-05.md": "- Link: https://example.test/3067\n- We met.\n- It is late." });
  const [{ evidence }] = await ana.list("claims");
  const notes = (await ana.get("articles/van")).markdown.match(/^\[\^\d+\]:.*/gm);
  expect([evidence.length, notes]).toEqual([2, [expect.stringContaining("It is late.")]]);
});

test("a task is closed by a report in other words, and one person has one page under all their names", async () => {
  stub.script.extract = (input) => {
    const [[, text]] = sentencesOf(input);
    const [name] = /Bo Lind|blind/.exec(text);
    const claim = name === "blind" ? { text } : { action: text, owner: name };
    return extracted([{ subject: "Hygiene", at: [1], ...claim }], { people: [{ name, also: [] }] });
  };
  stub.script.identify = (input) => ({ ...DUTIFUL.identify(), same: input.of === "people" ? [[1, 2]] : [] });
  stub.script.reconcile = judging(["inspector", "completes", "certificate"]);
  await ana.compile({ "2024-04-05.md": "blind had the inspector in." });
  await ana.compile({ "2024-01-05.md": "Bo Lind will renew the certificate." });
  expect(await ana.list("claims", "kind=action")).toMatchObject([{ value: "done", owner: "Bo Lind" }]);
  expect((await ana.articles()).filter(({ type }) => type === "person")).toMatchObject([
    { title: "Bo Lind", aliases: ["blind"], markdown: expect.not.stringContaining("Open actions") },
  ]);
});

test("a person keeps the other names that each part of a long source gives them", async () => {
  stub.script.extract = (input) => {
    const [[, action]] = sentencesOf(input);
    const [handle] = /blind|bolind/.exec(action);
    const people = [{ name: "Bo Lind", also: [handle] }];
    return extracted([{ subject: "Hygiene", at: [1], action, owner: "Bo Lind" }], { people });
  };
  const part = (handle: string) =>
    Array.from({ length: 100 }, (_, at) => `Bo Lind, who signs as ${handle}, will scrub shelf ${at} of the cold room.`);
  await ana.compile({
    "2024-01-05.md": `# North\n\n${part("blind").join(" ")}\n\n# South\n\n${part("bolind").join(" ")}`,
  });
  expect((await ana.articles()).filter(({ type }) => type === "person")).toMatchObject([
    { title: "Bo Lind", aliases: ["blind", "bolind"] },
  ]);
});

test("a model dates a source that its structure left undated, but only by a day that the text has", async () => {
  stub.script.extract = (input) => ({ ...DUTIFUL.extract(input), date: "2024-03-05" });
  await ana.compile({ "a.md": "Wir trafen uns heute, am 5. März 2024, im Anbau.", "b.md": "Heron runs in Oslo." });
  expect([
    await ana.list("sources"),
    (await ana.get("health")).undated.items,
    stub.callsTo("extract").length,
  ]).toMatchObject([
    [
      { date: "2024-03-05", warnings: [] },
      { date: null, warnings: [expect.stringContaining("no date")] },
    ],
    [{ name: "b.md" }],
    2,
  ]);
});

const everyPair = (input, is: string) =>
  rowsOf(input.new).flatMap((a) =>
    [...rowsOf(input.new), ...rowsOf(input.known)].map((b) => ({ a: a.number, b: b.number, why: "So.", is })),
  );

test.each([
  [
    "names a claim that was not shown",
    () => [
      { a: 1, b: 99, why: "So.", is: "replaces" },
      { a: 0, b: 1, why: "So.", is: "replaces" },
    ],
    0,
  ],
  [
    "says both ways round",
    () =>
      [
        [1, 2],
        [2, 1],
      ].map(([a, b]) => ({ a, b, why: "So.", is: "replaces" })),
    0,
  ],
  ["retires everything", (input) => everyPair(input, "replaces"), 1],
  ["finds everything the same", (input) => everyPair(input, "same"), 1],
])("a judge that %s retires nothing and loses nothing", async (_how, judge, uncompared) => {
  await ana.compile({ ...JAN, ...APR });
  stub.script.reconcile = (input) => ({ judgements: judge(input), misread: [] });
  const [{ id }] = await ana.compile(SEP);
  expect([await texts("standing"), (await ana.get("health")).uncompared.total]).toEqual([
    Object.values({ ...JAN, ...APR, ...SEP }).sort(),
    uncompared,
  ]);
  if (!uncompared) return;
  stub.script.reconcile = judging(["Hull", "replaces", "York"]);
  await ana.change("POST", `sources/${id}/reprocess`);
  expect([await texts("superseded"), (await ana.get("health")).uncompared.total]).toEqual([Object.values(APR), 0]);
});

test("a claim that the judge finds misread retires nothing, and the inbox asks", async () => {
  await ana.compile(JAN);
  stub.script.reconcile = (input) => ({ ...judging(["York", "replaces", "Leeds"])(input), misread: [1] });
  await ana.compile(APR);
  expect(await texts("superseded")).toEqual([]);
  expect((await ana.get("review")).questions).toHaveLength(1);
});

test("an outage between reading and judging holds the new claim off the pages, and not a withdrawal", async () => {
  const [, wren] = await ana.compile({ ...JAN, "wren.md": "Wren runs in Lima." });
  stub.script.reconcile = () => new Misbehaviour({ status: 503 });
  const [{ id }] = await ana.upload(APR);
  await expect
    .poll(() => ana.get(`sources/${id}`))
    .toMatchObject({ status: "paused", doing: expect.stringContaining("what has changed") });
  await ana.request("DELETE", `sources/${wren.id}`);
  await expect.poll(async () => (await ana.list("articles")).map(({ slug }) => slug)).toEqual(["packing"]);
  stub.script.reconcile = judging(["York", "replaces", "Leeds"]);
  await ana.change("POST", `sources/${id}/retry`);
  expect(await texts("superseded")).toEqual(Object.values(JAN));
});

test("a large import is judged in parallel groups that see each other's claims, and written by section", async () => {
  const filler = (from: number) => Array.from({ length: 70 }, (_, at) => `Heron passed check ${from + at}.`).join(" ");
  stub.script.reconcile = judging(["zinc roof is off", "replaces", "zinc roof is on"]);
  const release = stub.hold("reconcile");
  await ana.upload({
    "2024-01-05.md": `Annex zinc roof is on. ${filler(100)}`,
    "2024-04-05.md": `Works say the zinc roof is off. ${filler(200)}`,
  });
  await expect.poll(() => stub.callsTo("reconcile")).toHaveLength(2);
  release();
  await ana.idle();
  expect(await texts("superseded")).toEqual(["Annex zinc roof is on."]);
  const portions = stub.callsTo("write").filter(({ input }) => input.outline);
  expect([portions.length > 1, (await ana.get("articles/heron")).citations.length]).toEqual([true, 140]);
  stub.calls = [];
  await ana.compile({ "2024-05-05.md": "Heron passed check 300." });
  expect(stub.callsTo("write")).toHaveLength(1);
});

test("a refused sentence is repaired once, or gives way to its quote; the rest of the page stands", async () => {
  const lead = ["Heron is in Oslo.", "Heron was rejected.", "Heron is moving."].map((text, at) => ({
    text,
    at: [at + 1],
  }));
  stub.script.write = () => ({ lead, sections: [], index: "A service in Oslo." });
  stub.script.verify = ({ sentences }) => {
    const isFalse = ([, text]) => /rejected|is moving/.test(text);
    return {
      faults: sentences.filter(isFalse).map(([sentence]) => ({ sentence, why: "No." })),
      supported: sentences.map(([number]) => number),
    };
  };
  stub.script.repair = () => ({
    repairs: [
      { sentence: 1, text: "Heron was rejected, truly.", at: [1] },
      { sentence: 2, text: "Heron may move.", at: [2] },
    ],
  });
  await ana.compile({ "2024-01-05.md": "Heron runs in Oslo. Heron was approved. Heron might move." });
  expect(await page("heron")).toMatch(
    /Heron is in Oslo\.\[\^1\] “Heron was approved\.”\[\^2\] — 5 January 2024 Heron may move\.\[\^3\]\s*$/,
  );
  expect([(await ana.get("articles/heron")).summary, stub.callsTo("repair").length]).toEqual(["A service in Oslo.", 1]);
});

test("on a frozen link, prose whose writer saw a withdrawn source gives way to the other sources' quotes", async () => {
  const [{ id }] = await ana.compile({ "a.md": "Heron has the codeword fernlock.", "b.md": "Heron runs in Oslo." });
  const { url } = await ana.change("POST", "articles/heron/shares", { frozen: true });
  await ana.change("DELETE", `sources/${id}`);
  expect((await call(url)).body).toMatch(/^(?![\s\S]*(?:fernlock|As recorded))[\s\S]*“Heron runs in Oslo\.”/);
});

test("a topic has an overview, which goes with any source that its writer saw", async () => {
  const [, { id }] = await ana.compile({
    "a.md": "Heron runs in Oslo.",
    "b.md": "Wren runs in Mossgate.",
    "c.md": "Egret runs in Lima.",
  });
  expect((await ana.get("topics/birds")).overview).toMatch(/Oslo.*Mossgate/);
  const release = stub.hold("introduce");
  await ana.request("DELETE", `sources/${id}?erase=true`);
  expect((await ana.get("topics/birds")).overview).toBeNull();
  release();
  await ana.idle();
  expect([(await ana.get("topics/birds")).overview, await findInDatabase(ibid.env.IBID_DATA_DIR, "Mossgate")]).toEqual([
    expect.stringContaining("Oslo"),
    [],
  ]);
});
