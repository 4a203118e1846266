import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { strFromU8, strToU8, unzipSync } from "fflate";
import { describe, expect, onTestFinished, test } from "vitest";
import { reprocess } from "@/lib/claims/plan/reprocess";
import { parseMail } from "@/lib/documents/readers/mail/parse-mail";
import { db } from "@/lib/platform/db";
import { amendSettings } from "@/lib/platform/settings";
import { eraseEverywhere } from "@/lib/removal/erase-everywhere";
import { previewRemoval } from "@/lib/removal/preview-removal";
import { AskRequest, prepareToAsk } from "@/lib/search/ask/ask";
import { getConversation } from "@/lib/search/ask/conversations";
import { getOriginal } from "@/lib/sources/get-original";
import { replaceSource } from "@/lib/sources/replace-source";
import { restoreSource, withdrawSource } from "@/lib/sources/withdraw-source";
import { correctClaim } from "@/lib/truth/review/correct-claim";
import { arrangeArticle } from "@/lib/wiki/edit/arrange-article";
import { addEdit, listEdits } from "@/lib/wiki/edit/edit-parts";
import { getArticle } from "@/lib/wiki/read/get-article";
import { createShare } from "@/lib/wiki/share/create-share";
import { listAllClaims } from "../support/audit-wiki";
import { DUTIFUL } from "../support/dutiful-model";
import { findInSpace } from "../support/find-in-database";
import { readAsGuest } from "../support/histories/find-faults";
import { compile, newSpace, untilIdle, withDatabase } from "../support/in-process";
import { makeMail, makeMbox, makeZip } from "../support/make-files";
import { startModelStub } from "../support/model-stub";
import { readScripted } from "../support/scripted-reader";

withDatabase({ dispatcher: true });

async function erase(grant, id: string, choice = {}) {
  await eraseEverywhere(grant, id, choice);
  await untilIdle(grant);
}

async function withModel(script: object = {}) {
  const stub = await startModelStub();
  Object.assign(stub.script, script);
  amendSettings({ OPENAI_BASE_URL: stub.url });
  onTestFinished(async () => {
    amendSettings({ OPENAI_BASE_URL: "" });
    await stub.close();
  });
}

/** A live and a frozen link. Returns the function that reads each whole. */
async function share(grant, subject = {}) {
  const links = [await createShare(grant, subject, {}), await createShare(grant, subject, { frozen: true })];
  return () => Promise.all(links.map(async ({ path }) => JSON.stringify(await readAsGuest(path.split("/").at(-1)))));
}

const listPages = ({ spaceId }) =>
  db().article.findMany({ where: { spaceId, published: true }, select: { slug: true, title: true } });
const readPage = async (grant, slug: string) => JSON.stringify((await getArticle(grant, slug)).blocks);
const findSource = async ({ spaceId }, name: string) =>
  (await db().source.findFirstOrThrow({ where: { spaceId, name } })).id;

describe("people's words", () => {
  test.each(["no model", "a model"])(
    "with %s, a note outlives the only source of its page, under none of its words and out of guests' sight",
    async (compiler) => {
      if (compiler === "a model") await withModel();
      const grant = await newSpace();
      const [{ id }] = await compile(grant, { "plan.md": "# Mossgate\n\nMossgate is a plan to close the depot." });
      await addEdit(grant, "mossgate", { kind: "note", text: "Ask the lawyer first." });
      const [wiki, article] = [await share(grant), await share(grant, { article: "mossgate" })];
      const expectKept = async () => {
        const pages = await listPages(grant);
        expect(pages).toEqual([{ title: "Kept notes", slug: expect.stringMatching(/^kept-notes-/) }]);
        expect(await readPage(grant, pages[0].slug)).toContain("Ask the lawyer first.");
        expect([...(await wiki()), ...(await article())]).toEqual(Array(4).fill("[null]"));
      };

      await withdrawSource(grant, id);
      await untilIdle(grant);
      await expectKept();
      await restoreSource(grant, id);
      await untilIdle(grant);
      expect(await listPages(grant)).toEqual([{ title: "Mossgate", slug: "mossgate" }]);
      expect(await readPage(grant, "mossgate")).toMatch(/close the depot.*Ask the lawyer/);
      await erase(grant, id);
      await expectKept();
      expect(await findInSpace(grant.spaceId, "mossgate")).toEqual([]);
    },
  );

  test("a heading goes with its source from over a note, comes back with it, and is in no table once erased", async () => {
    const grant = await newSpace();
    const [{ id }] = await compile(grant, {
      "heron.md": "# Heron\n\nHeron is a booking system.\n\n## Fenwold buyout\n\nThe offer is nine million.",
      "2024-02-05 sync.md": "# Weekly sync\n\n## Heron\n\nHeron runs in Oslo.",
    });
    await addEdit(grant, "heron", { kind: "note", part: "Fenwold buyout", text: "Ask the lawyer first." });
    const guests = await share(grant);
    const views = async () => [await readPage(grant, "heron"), ...(await guests())];
    const expectReheaded = async () => {
      for (const view of await views()) {
        expect(view).toMatch(/Earlier notes.*Ask the lawyer first/);
        expect(view).not.toMatch(/fenwold/i);
      }
    };

    await withdrawSource(grant, id);
    await untilIdle(grant);
    await expectReheaded();
    await restoreSource(grant, id);
    await untilIdle(grant);
    expect(await listEdits(grant, "heron")).toMatchObject([{ part: "Fenwold buyout" }]);
    await erase(grant, id);
    await expectReheaded();
    expect(await findInSpace(grant.spaceId, "fenwold")).toEqual([]);
  });

  test("the preview lists what people wrote in a source's words: rewrites go unless kept, notes stay unless removed", async () => {
    const grant = await newSpace();
    const sections = {
      Buyer: "Fenwold bids.",
      Price: "It costs nine million.",
      Staff: "Forty jobs move.",
      Site: "None.",
    };
    const [{ id }] = await compile(grant, {
      "heron.md": `# Heron\n\n${Object.entries(sections)
        .map(([heading, text]) => `## ${heading}\n\n${text}\n\n`)
        .join("")}`,
      "2024-02-05 sync.md": "# Weekly sync\n\n## Heron\n\nHeron runs in Oslo. Its jobs are forty, and will not move.",
      "wren.md": "# Wren\n\nWren is a router.",
    });
    const write = async (slug, kind, part, text) => (await addEdit(grant, slug, { kind, part, text })).id;
    const word = await write("heron", "rewrite", "Buyer", "We hear that Fenwold is keen.");
    const kept = await write("heron", "rewrite", "Price", "Roughly nine million.");
    const phrase = await write("heron", "rewrite", "Staff", "Sadly, forty jobs move.");
    await write("heron", "rewrite", "Site", "Nobody has looked.");
    await write("wren", "rewrite", "", "Wren costs little.");
    const stays = await write("heron", "note", "", "Is a million too much?");
    const removed = await write("heron", "note", "", "Call Fenwold.");
    await arrangeArticle(grant, "wren", { title: "Wren for Fenwold" });
    const guests = await share(grant);

    const { rewrites, notes, names } = await previewRemoval(grant, id);
    expect([rewrites, notes].map((edits) => edits.map((edit) => edit.id))).toEqual([
      [word, kept, phrase],
      [stays, removed],
    ]);
    expect(names).toEqual(["Wren for Fenwold"]);
    await expect(eraseEverywhere(grant, id, { keep: ["mistyped"] })).rejects.toThrow("no such edit");
    await erase(grant, id, { keep: [kept], remove: [removed] });
    const members = (await readPage(grant, "heron")) + (await readPage(grant, "wren"));
    for (const view of [members, ...(await guests())]) {
      for (const text of ["Roughly nine", "Nobody has looked", "costs little", "too much"])
        expect(view).toContain(text);
    }
    expect([await findInSpace(grant.spaceId, "fenwold"), await findInSpace(grant.spaceId, "sadly")]).toEqual([[], []]);
  });
});

test("a correction goes with a claim of the source's earlier version, and stays without its day if another source makes its claim", async () => {
  const grant = await newSpace();
  const shared = "The Osprey quota is 500.";
  const [first, second] = await compile(grant, {
    "2024-01-17 fenwold.md": `# Fenwold meeting\n\n${shared}`,
    "mossgate.md": "# Mossgate\n\nThe Mossgate budget is 40k.",
    "2024-01-05 sync.md": `# Weekly sync\n\n${shared}`,
  });
  // The same words, which must not make one correction the other's duplicate.
  for (const { id } of await listAllClaims(grant)) await correctClaim(grant, id, { text: "It should be 50." });
  await untilIdle(grant);
  expect(await findInSpace(grant.spaceId, "2024-01-17")).toContain("Source.correction");
  await replaceSource(grant, second.id, [{ name: "b.md", format: "markdown", bytes: Buffer.from("Lunch is soup.") }]);
  await untilIdle(grant);
  for (const { id } of [first, second]) await erase(grant, id);
  expect((await listAllClaims(grant)).map(({ text }) => text).sort()).toEqual(["Limit: It should be 50.", shared]);
  for (const word of ["fenwold", "mossgate", "2024-01-17"]) expect(await findInSpace(grant.spaceId, word)).toEqual([]);
});

test.each(["no model", "a model"])(
  "with %s, a frozen page stops saying that a removed source superseded its date",
  async (compiler) => {
    if (compiler === "a model") await withModel({ extract: readScripted });
    const grant = await newSpace();
    const [, { id }] = await compile(grant, {
      "2024-01-05 sync.md": "# Heron\n\nHeron launches on 1 May.\n\n- [ ] Bo Lind to write the plan",
      "2024-03-19 sync.md": "# Heron\n\nThe Heron launch moves to 12 June.\n\n- [x] Bo Lind to write the plan",
    });
    const guests = await share(grant);
    expect((await guests())[1]).toContain("Superseded on 19 March 2024");
    for (const remove of [withdrawSource, eraseEverywhere]) {
      await remove(grant, id);
      await untilIdle(grant);
      for (const view of await guests()) {
        expect(view).toContain("Heron launches on 1 May.");
        expect(view).not.toMatch(/superseded|Done|19 March|2024-03-19|12 June/i);
      }
    }
    for (const day of ["19 March", "2024-03-19"]) expect(await findInSpace(grant.spaceId, day)).toEqual([]);
  },
);

describe("originals", () => {
  const SECRET = "Fenwold bids nine million.";
  const download = async (grant, name: string) => (await getOriginal(grant, await findSource(grant, name))).bytes;
  const attachments = [
    { name: "fenwold.txt", content: SECRET },
    { name: "menu.txt", content: "Lunch is soup." },
  ];

  test("a mail is kept without an erased attachment, and so are the mailbox and the archive around it", async () => {
    const grant = await newSpace();
    const mails = [{ subject: "Offer", text: "Heron runs in Oslo.", attachments }, { text: "Wren runs in Lima." }];
    await compile(grant, [["all.zip", makeZip({ "box.mbox": makeMbox(mails), "a.md": "Egret prints labels." })]]);
    const id = await findSource(grant, "fenwold.txt");
    const { holders } = await previewRemoval(grant, id);
    expect(holders.map(({ name }) => name)).toEqual(["all.zip", "box.mbox", "2024-03-05 Offer.eml"]);
    await erase(grant, id);

    const without = { ...mails[0], attachments: attachments.slice(1) };
    const text = (bytes: Uint8Array) =>
      strFromU8(bytes)
        .replaceAll("\r", "")
        .replace(/\n+(?=From |$)/g, "\n");
    expect(text(await download(grant, "2024-03-05 Offer.eml"))).toBe(text(makeMail(without)));
    const files = unzipSync(await download(grant, "all.zip"));
    expect(text(files["box.mbox"])).toBe(text(makeMbox([without, mails[1]])));
    expect([text(files["a.md"]), text(await download(grant, "menu.txt"))]).toEqual([
      "Egret prints labels.",
      "Lunch is soup.",
    ]);
    expect(await findInSpace(grant.spaceId, "fenwold")).toEqual([]);
  });

  test("an attachment leaves a forwarded mail, and a mail that is nothing else", async () => {
    const grant = await newSpace();
    const inner = makeMail({ text: "Heron runs in Oslo.", attachments });
    const head = "From: bo@example.test\r\nSubject: Fwd\r\nContent-Type: ";
    await compile(grant, {
      "forward.eml": `${head}multipart/mixed;\r\n boundary="a+b"\r\n\r\n--a+b\r\n\r\nSee below.\r\n--a+b\r\nContent-Type: message/rfc822\r\n\r\n${inner}\r\n--a+b--\r\n`,
      "bare.eml": `${head}text/csv\r\nContent-Disposition: attachment; filename="mossgate.csv"\r\n\r\nMossgate,9\r\n`,
    });
    await erase(grant, await findSource(grant, "fenwold.txt"));
    await erase(grant, await findSource(grant, "mossgate.csv"));
    const forward = await parseMail(await download(grant, "forward.eml"));
    expect(forward.text).toContain("See below.");
    expect(await parseMail(forward.attachments[0].bytes)).toMatchObject({
      text: expect.stringContaining("Oslo"),
      attachments: [{ name: "menu.txt" }],
    });
    expect(strFromU8(await download(grant, "bare.eml"))).toBe("From: bo@example.test\r\nSubject: Fwd\r\n\r\n");
  });

  test("an archive keeps the files that Ibid could not open, and loses two that are erased at once", async () => {
    const grant = await newSpace();
    const writer = new ZipWriter(new Uint8ArrayWriter());
    const add = (name: string, bytes: Uint8Array, options = {}) =>
      writer.add(name, new Uint8ArrayReader(bytes), options);
    await add("locked.md", strToU8("Heron runs in Oslo."), { password: "secret" });
    await add("inner.zip", makeZip({ "a.md": SECRET, "b.md": "Wren runs in Lima." }));
    await add("c.md", strToU8("Mossgate is closing."));
    await add("__MACOSX/._c.md", strToU8("Where it was downloaded from."));
    await compile(grant, [["all.zip", await writer.close()]]);
    const ids = [await findSource(grant, "inner/a.md"), await findSource(grant, "c.md")];
    await Promise.all(ids.map((id) => erase(grant, id)));
    const entries = await new ZipReader(new Uint8ArrayReader(await download(grant, "all.zip"))).getEntries();
    const [locked, inner] = await Promise.all(
      entries.map((entry) => entry.getData(new Uint8ArrayWriter(), { password: "secret" })),
    );
    expect([entries.length, strFromU8(locked), Object.keys(unzipSync(inner))]).toEqual([
      2,
      "Heron runs in Oslo.",
      ["b.md"],
    ]);
  });

  test("messages of one name stay themselves when one is erased and the mailbox is read again", async () => {
    const grant = await newSpace();
    const texts = [SECRET, "Mossgate is closing.", "Wren runs in Lima."];
    const [{ id }] = await compile(grant, [["box.mbox", makeMbox(texts.map((text) => ({ text })))]]);
    for (const name of ["2024-03-05 Heron.eml", "2024-03-05 Heron (2).eml"])
      await erase(grant, await findSource(grant, name));
    await reprocess(grant, id);
    await untilIdle(grant);
    expect((await listAllClaims(grant)).map(({ text }) => text)).toEqual(["Wren runs in Lima."]);
    expect((await parseMail((await download(grant, "box.mbox")).subarray(39))).text).toContain("Lima");
  });
});

test.each(["no model", "a model"])(
  "with %s, erasing takes only the answers that drew on the source, and the preview counts them",
  async (compiler) => {
    const answer = ({ findings, question, ...input }) => {
      const subject = /Heron|Wren|Egret/.exec(question)?.[0];
      const at = Object.keys(findings).find((number) => findings[number].text.includes(subject));
      return { ...DUTIFUL.answer({ ...input, findings: {} }), answer: [{ text: findings[at].text, at: [Number(at)] }] };
    };
    if (compiler === "a model") await withModel({ answer });
    const grant = await newSpace();
    const [, { id }] = await compile(grant, {
      "heron.md": "Heron runs in Oslo.",
      "wren.md": "Wren runs in Fenwold.",
      "egret.md": "Egret runs in Lima.",
    });
    let conversationId: string | undefined;
    for (const subject of ["Heron", "Wren", "Egret"]) {
      const ask = await prepareToAsk(
        grant,
        AskRequest.parse({ question: `Where does ${subject} run?`, conversationId }),
      );
      ({ conversationId } = await ask());
    }
    expect((await previewRemoval(grant, id)).answers).toBe(1);
    await erase(grant, id);
    expect(await getConversation(grant, conversationId)).toMatchObject([
      { answer: expect.stringContaining("Oslo"), state: "current" },
      { answer: expect.stringContaining("Lima"), state: "current" },
    ]);
    expect(await findInSpace(grant.spaceId, "fenwold")).toEqual([]);
  },
);
