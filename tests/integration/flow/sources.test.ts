import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { exportOf, formOf, signUp } from "../../support/api";
import { findDeadLinks } from "../../support/dead-links";
import { makeFolder, removeFolder, startIbid } from "../../support/ibid";
import { makeZip } from "../../support/make-files";
import { findProgram } from "../../support/needs";

const TRIAGE = `export default ({ name }, standard) => {
  if (name.includes("boom")) throw new Error("no rule for this");
  return name.startsWith("logs/") ? { mode: "retrieval", reason: "Logs are only searched." } : standard;
};`;

let ibid: Awaited<ReturnType<typeof startIbid>>;
let ana: Awaited<ReturnType<typeof signUp>>;
beforeAll(async () => {
  const folder = makeFolder({ "triage.mjs": TRIAGE });
  ibid = await startIbid({ IBID_DATA_DIR: folder, IBID_TRIAGE: path.join(folder, "triage.mjs") });
});
afterAll(() => ibid.dispose());
beforeEach(async () => {
  ana = await signUp(ibid.url);
});

const claims = async (filter = "") => (await ana.list("claims", filter)).map(({ text }) => text).sort();
const byName = async () => Object.fromEntries((await ana.list("sources")).map((source) => [source.name, source]));
const attemptsOf = async (id: string) =>
  Object.fromEntries((await ana.get(`sources/${id}`)).lifecycle.map(({ name, attempts }) => [name, attempts.length]));

test("a source shows every stage, and is upgraded without redoing one", async () => {
  const text = "---\nauthor: Bo Lind\n---\n# Heron\n\nHeron runs in Oslo.";
  const [{ id }] = (await ana.change("POST", "sources", { name: "2024-03-05.md", text, mode: "metadata" })).items;
  expect(await ana.get(`sources/${id}`)).toMatchObject({
    title: "Heron",
    date: "2024-03-05",
    author: "Bo Lind",
    origins: { title: "text", date: "name", author: "metadata" },
  });
  expect(await attemptsOf(id)).toMatchObject({ receipt: 1, triage: 1, metadata: 1, render: 0 });
  await ana.change("PATCH", `sources/${id}`, { mode: "retrieval" });
  expect([(await ana.get("search?q=oslo")).items.length, await claims()]).toEqual([1, []]);
  await ana.change("PATCH", `sources/${id}`, { mode: "graph" });
  expect(await attemptsOf(id)).toEqual({
    receipt: 1,
    triage: 1,
    metadata: 1,
    mode: 3,
    render: 1,
    nodes: 1,
    plan: 1,
    extract: 1,
    classify: 1,
    write: 1,
    index: 1,
  });
  expect(await claims()).toEqual(["Heron runs in Oslo."]);
  await ana.change("PATCH", `sources/${id}`, { mode: "skip" });
  expect([(await ana.get("search?q=oslo")).items, await claims()]).toEqual([[], []]);
});

test("a source past the limit on sentences is searchable, and says why it is not compiled", async () => {
  const [{ id }] = await ana.compile({ "log.md": `${`${"It ran. ".repeat(100)}\n\n`.repeat(500)}Heron runs in Oslo.` });
  expect(await ana.get(`sources/${id}`)).toMatchObject({
    mode: "retrieval",
    reason: expect.stringContaining("50,001 sentences"),
  });
  expect((await ana.get("search?q=oslo")).items).toHaveLength(1);
});

test("the original comes back byte for byte, only as a download", async () => {
  const page = "\uFEFF<h1>Plan</h1>\r\n<p>Heron runs in Oslo.</p>";
  const [{ id }] = await ana.compile({ "团队/计划 café.html": page });
  const response = await fetch(`${ana.base}/sources/${id}/original`, { headers: ana.headers });
  expect(Buffer.from(await response.arrayBuffer())).toEqual(Buffer.from(page));
  expect(response.headers.get("content-type")).toBe("application/octet-stream");
  expect(decodeURIComponent(response.headers.get("content-disposition"))).toMatch(/^attachment;.*计划 café\.html$/);
});

test("a corrected date changes what is current, outlasts a new version, and can be reset", async () => {
  const [plan] = await ana.compile({
    "2024-02-01.md": "Heron launches on 1 May.",
    "2024-03-01.md": "Heron launches on 12 June.",
  });
  await ana.change("PATCH", `sources/${plan.id}`, { date: "2024-04-01", authority: "high" });
  expect(await claims("status=standing")).toEqual(["Heron launches on 1 May."]);
  await ana.change("PUT", `sources/${plan.id}`, { name: "2024-02-01.md", text: "Heron launches on 2 May." });
  expect(await ana.get(`sources/${plan.id}`)).toMatchObject({
    date: "2024-04-01",
    origins: { date: "user" },
    authority: "high",
  });
  await ana.change("PATCH", `sources/${plan.id}`, { date: null, authority: "normal" });
  expect(await claims("status=standing")).toEqual(["Heron launches on 12 June."]);
});

test("a bad new version is refused with its cause, and loses nothing", async () => {
  const [{ id }] = await ana.compile({ "heron.md": "Heron runs in Oslo." });
  expect((await ana.request("PUT", `sources/${id}`, formOf({ "heron.exe": "x" }))).body.error.message).toMatch(
    /not supported.*Nothing was changed/,
  );
  await ana.change("PUT", `sources/${id}`, formOf({ "heron.docx": "not a document" }));
  expect(await ana.get(`sources/${id}`)).toMatchObject({
    name: "heron.md",
    status: "failed",
    reason: expect.stringContaining("the earlier one still counts"),
  });
  expect([await claims(), await ana.get(`sources/${id}/original`)]).toEqual([
    ["Heron runs in Oslo."],
    "Heron runs in Oslo.",
  ]);
  await ana.change("PUT", `sources/${id}`, formOf({ "heron.md": "Heron runs in Lima." }));
  expect([await claims(), (await ana.get(`sources/${id}`)).status, (await ana.get("search?q=oslo")).items]).toEqual([
    ["Heron runs in Lima."],
    "done",
    [],
  ]);
});

test("triage skips junk and duplicates and says why; a duplicate steps in when its first goes", async () => {
  const text = "Heron runs in Oslo.";
  const [first] = await ana.compile({
    "plan.md": text,
    "plan (1).md": text,
    "~$plan.docx": "x",
    "logs/a.txt": "Wren runs in Lima.",
    "boom.md": "Egret runs in Rome.",
  });
  expect(await byName()).toMatchObject({
    "plan (1).md": { status: "skipped", reason: "It is a duplicate of plan.md." },
    "~$plan.docx": { status: "skipped", reason: expect.stringContaining("lock file") },
    "logs/a.txt": { status: "done", mode: "retrieval" },
    "boom.md": { status: "skipped", reason: expect.stringContaining("no rule for this") },
  });
  await ana.change("DELETE", `sources/${first.id}`);
  const sources = await byName();
  await ana.change("PATCH", `sources/${sources["boom.md"].id}`, { mode: "graph" });
  expect(
    Object.fromEntries(
      (await ana.list("claims")).map(({ text, evidence }) => [text, evidence.map(({ sourceId }) => sourceId)]),
    ),
  ).toEqual({
    [text]: [sources["plan (1).md"].id],
    "Egret runs in Rome.": [sources["boom.md"].id],
  });
});

test("a Notion export and a vault list every file as read or skipped; a new version follows its changes", async () => {
  const hex = "0123456789abcdef0123456789abcdef";
  const notion = makeZip({
    "Part-1.zip": makeZip({ [`Heron ${hex}.md`]: "Heron runs in Oslo." }),
    "Part-2.zip": makeZip({ [`Wren ${hex}.md`]: "Wren runs in Lima." }),
  });
  const vault = {
    "Egret.md": "Egret runs in Rome.",
    "Ibis.md": "Ibis runs in Cairo.",
    ".obsidian/app.json": "{}",
    ".trash/Old.md": "Dodo runs in Port Louis.",
    "cat.bmp": "x",
  };
  const [, { id }] = await ana.compile({ "Export.zip": notion, "vault.zip": makeZip(vault) });
  const inside = (await ana.list("sources")).filter(({ parentId }) => parentId);
  expect(
    inside
      .filter(({ status }) => status === "done")
      .map(({ title }) => title)
      .sort(),
  ).toEqual(["Egret", "Heron", "Ibis", "Wren"]);
  expect(
    inside
      .filter(({ status }) => status === "skipped")
      .map(({ reason }) => reason)
      .sort(),
  ).toEqual([/not supported/, /Obsidian/, /trash/].map((pattern) => expect.stringMatching(pattern)));

  await ana.change(
    "PUT",
    `sources/${id}`,
    formOf({ "vault.zip": makeZip({ "Egret.md": "Egret runs in Pisa.", "Kite.md": "Kite runs in Bern." }) }),
  );
  expect(await claims()).toEqual([
    "Egret runs in Pisa.",
    "Heron runs in Oslo.",
    "Kite runs in Bern.",
    "Wren runs in Lima.",
  ]);
  await ana.change("DELETE", `sources/${id}`);
  expect(await claims()).toHaveLength(2);
  await ana.change("POST", `sources/${id}/restore`);
  expect(await claims()).toHaveLength(4);
});

test("an archive's date and authority reach the files that have none of their own", async () => {
  const [{ id }] = await ana.compile({
    "old.zip": makeZip({ "a.md": "Heron's limit is 5." }),
    "2024-06-01.md": "Heron's limit is 9.",
  });
  await ana.change("PATCH", `sources/${id}`, { date: "2024-01-01", authority: "low" });
  expect([(await byName())["a.md"], await claims("status=standing")]).toMatchObject([
    { date: "2024-01-01", authority: "low" },
    ["Heron's limit is 9."],
  ]);
  expect((await ana.get("search?q=%22limit%20is%205%22&in=passages")).items).toMatchObject([
    { superseded: true, date: "2024-01-01" },
  ]);
});

test("a quoted value with no date gives way to the reply, and is the original's claim", async () => {
  const mail = (day: number, body: string) =>
    `From: Bo Lind <bo@example.test>\nDate: ${day} Mar 2024 09:00:00 +0000\nSubject: Dates\n\n${body}\n`;
  const values = async () => (await ana.list("claims")).map(({ value, status }) => `${value} ${status}`).sort();
  await ana.compile({ "2.eml": mail(6, "Heron launches on 9 May.\n\nAna Okoro wrote:\n> Heron launches on 1 May.") });
  expect(await values()).toEqual(["1 May superseded", "9 May standing"]);
  await ana.compile({ "1.eml": mail(5, "Heron launches on 1 May.") });
  expect(await values()).toEqual(["1 May superseded", "9 May standing"]);
});

test("a quoted message counts once, as its author's, with or without the message itself", async () => {
  const mail = (from: string, day: number, subject: string, body: string) =>
    `From: ${from} <${from.split(" ")[0]}@example.test>\nDate: ${day} Mar 2024 09:00:00 +0000\nSubject: ${subject}\n\n${body}\n`;
  const quote = (who: string, day: number, body: string) =>
    `On ${day} Mar 2024, at 09:00, ${who} <${who.split(" ")[0]}@example.test> wrote:\n${body.replace(/^/gm, "> ")}`;
  const reply = `No, Thursday.\n\n${quote("Ana Okoro", 4, "Ship Monday.")}`;
  const monday = async () =>
    (await ana.list("claims")).filter(({ text }) => text.includes("Monday")).flatMap(({ evidence }) => evidence);
  await ana.compile({
    "3.eml": mail("Cy Park", 6, "Re: Release", `Thanks\n\n${quote("Bo Lind", 5, reply)}`),
    "2.eml": mail("Bo Lind", 5, "Re: Release", reply),
  });
  expect(await monday()).toMatchObject([{ speaker: "Ana Okoro" }]);
  const [{ id }] = await ana.compile({ "1.eml": mail("Ana Okoro", 4, "Release", "Ship Monday.") });
  expect(await monday()).toMatchObject([{ speaker: "Ana Okoro", sourceId: id }]);
  const spoken = (await ana.list("claims")).flatMap(({ evidence }) =>
    evidence.map(({ speaker, quote }) => `${speaker}: ${quote}`),
  );
  expect(spoken.sort()).toEqual(["Ana Okoro: Ship Monday.", "Bo Lind: No, Thursday.", "Cy Park: Thanks"]);
});

test("a citation of a transcript carries its time", async () => {
  await ana.compile({
    "call.vtt":
      "WEBVTT\n\n00:01:05.000 --> 00:01:07.000\n<v Ana>I will own the</v>\n\n00:01:07.000 --> 00:01:08.000\n<v Ana>migration.</v>\n",
  });
  expect(await ana.list("claims")).toMatchObject([{ evidence: [{ speaker: "Ana", place: { time: "00:01:05" } }] }]);
  expect((await ana.articles()).map(({ markdown }) => markdown).join()).toContain("at 00:01:05");
});

test("Ibid's own export corroborates nothing", async () => {
  await ana.compile({ "heron.md": "# Heron\n\nHeron runs in Oslo. Ana Okoro leads Heron." });
  const before = await ana.list("claims");
  await ana.compile({
    "wiki.zip": makeZip(await exportOf(ana)),
    "copied.md": (await ana.get("articles/heron")).markdown,
  });
  expect(await ana.list("claims")).toEqual(before);
  const others = (await ana.list("sources")).filter(({ name }) => name !== "heron.md" && name !== "wiki.zip");
  expect(new Set(others.map(({ status, reason }) => `${status}: ${reason.slice(0, 20)}`))).toEqual(
    new Set(["skipped: Ibid wrote this file"]),
  );
});

test("a new version keeps the date and a pasted title, unless it has its own", async () => {
  const replace = async (id: string, files: Record<string, string>) => {
    await ana.change("PUT", `sources/${id}`, formOf(files));
    return ana.get(`sources/${id}`);
  };
  const [file] = await ana.compile({ "2024-04-02 grebe.md": "Grebe runs in Oslo." });
  await replace(file.id, { "grebe v2.md": "Grebe runs in Lima." });
  expect(await replace(file.id, { "grebe v3.md": "Grebe runs in Kyiv." })).toMatchObject({
    title: "grebe v3",
    date: "2024-04-02",
    origins: { date: "earlier" },
  });
  expect((await replace(file.id, { "2024-06-01 grebe.md": "Grebe runs in Bern." })).date).toBe("2024-06-01");

  const [pasted] = (await ana.change("POST", "sources", { name: "Hall rules", text: "The hall shuts at ten." })).items;
  expect((await replace(pasted.id, { "export-1.md": "The hall shuts at nine." })).title).toBe("Hall rules");
  expect((await replace(pasted.id, { "export-2.md": "# Hire terms\n\nIt shuts at six." })).title).toBe("Hire terms");
});

test("a pasted title is not a path", async () => {
  const titles = [".NET notes", "Q3 / Q4 plan", "TCP/IP follow-up", "~$100 offer", "node_modules/ clean-up"];
  for (const [at, name] of titles.entries())
    await ana.request("POST", "sources", { name, text: `Heron passed check ${at}.` });
  await ana.idle();
  expect(await ana.list("sources")).toMatchObject(titles.map((title) => ({ name: title, title, status: "done" })));
  expect((await ana.list("topics")).map(({ title }) => title).join()).not.toMatch(/Q3|TCP/);
});

test("an edited file under the same path can be asked about, and become the new version", async () => {
  const send = async (samePath: string) => {
    const form = formOf({ "ops/heron.md": "The quota is 50.", "hr/heron.md": "Heron has a kitchen." });
    form.append("samePath", samePath);
    return (await ana.change("POST", "sources", form)).items;
  };
  const [{ id }] = await ana.compile({ "ops/heron.md": "The quota is 500." });
  expect(await send("ask")).toMatchObject([{ id, changed: true }, { changed: false }]);
  expect(await claims()).toEqual(["Heron has a kitchen.", "The quota is 500."]);
  expect(await send("replace")).toMatchObject([{ id, changed: true }, { duplicate: true }]);
  expect(await claims()).toEqual(["Heron has a kitchen.", "The quota is 50."]);
});

test("What changed shows new versions, withdrawals and restorals, and nothing of an erased source", async () => {
  const [{ id }] = await ana.compile({ "heron.md": "Heron runs in Oslo. The quota is 500." });
  await ana.change("PUT", `sources/${id}`, formOf({ "heron.md": "Heron runs in Oslo. The quota is 50." }));
  await ana.change("DELETE", `sources/${id}`);
  const entry = (kind: string) => ({ kind, by: "Ana Okoro", sources: [{ id, name: "heron.md" }] });
  expect(await ana.list("changes")).toMatchObject([entry("withdrawn")]);
  await ana.change("POST", `sources/${id}/restore`);
  expect(await ana.list("changes")).toMatchObject([
    entry("restored"),
    entry("withdrawn"),
    { ...entry("replaced"), revised: [{ before: "The quota is 500.", after: "The quota is 50." }] },
    entry("added"),
  ]);
  await ana.change("DELETE", `sources/${id}?erase=true`);
  expect(await ana.list("changes")).toEqual([]);
});

test("the status and Health count what is not in the wiki, and an archive of unread files is not done", async () => {
  await ana.compile({
    "heron.md": "Heron runs in Oslo.",
    "logs/run.log": "Started.",
    "bad.txt": Buffer.from([0xe9]),
    ".DS_Store": "x",
    "scans.zip": makeZip({ "a.heic": "x", "more.zip": makeZip({ "b.doc": "x" }) }),
  });
  expect(await ana.get("status")).toMatchObject({
    missing: 3,
    gaps: { failed: 1, unsupported: 2, mode: 1, skipped: 1 },
  });
  expect((await ana.get("health")).unread.items.map(({ gap }) => gap).sort()).toEqual([
    "failed",
    "unsupported",
    "unsupported",
  ]);
  expect((await byName())["scans.zip"]).toMatchObject({
    status: "skipped",
    reason: expect.stringContaining("nothing in it was read"),
  });
});

test("Health gives the words of a hidden claim", async () => {
  await ana.compile({ "heron.md": "# Heron\n\nHeron runs in Oslo. Heron has a kitchen." });
  const { id, text } = (await ana.list("claims"))[0];
  await ana.change("POST", "articles/heron/edits", { kind: "hide", claimId: id });
  expect((await ana.get("health")).hidden.items).toMatchObject([{ claimId: id, text }]);
});

test.for([
  ["unzip", (zip: string, out: string) => ["-q", zip, "-d", out]],
  ["python3", (zip: string, out: string) => ["-m", "zipfile", "-e", zip, out]],
] as const)("an export's accented names and their links survive %s", async ([name, argumentsOf], { skip }) => {
  const program = findProgram(name) ?? skip();
  await ana.compile({
    "Müller café.md": "# José Müller’s café\n\nThe café opens at nine.",
    "東京.md": "# 東京\n\n事務所は九時に開く。",
  });
  const zip = await (await fetch(`${ana.base}/export`, { headers: ana.headers })).arrayBuffer();
  const folder = makeFolder({ "wiki.zip": new Uint8Array(zip) });
  const out = path.join(folder, "out");
  try {
    execFileSync(program, argumentsOf(path.join(folder, "wiki.zip"), out), { env: { LC_ALL: "C.UTF-8" } });
    const names = readdirSync(out, { recursive: true }).filter((file) => file.endsWith(".md"));
    const files = Object.fromEntries(names.map((file) => [file, readFileSync(path.join(out, file), "utf8")]));
    expect([names.join(), findDeadLinks(files)]).toEqual([expect.stringContaining("東京"), []]);
    expect(files).toEqual(await exportOf(ana));
  } finally {
    removeFolder(folder);
  }
});
