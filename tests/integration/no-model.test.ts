// The kinds of notes on which guessing at single sentences gives junk.
import { expect, test } from "vitest";
import { reprocess } from "@/lib/claims/plan/reprocess";
import { db } from "@/lib/platform/db";
import { getSource } from "@/lib/sources/view-sources";
import { withDatabase } from "../support/in-process";
import { readWiki } from "../support/read-wiki";
import { compile, newSpace, untilIdle } from "../support/scratch-database";

withDatabase({ dispatcher: true });

async function wikiOf(files: Record<string, string>) {
  const grant = await newSpace();
  await compile(grant, files);
  const wiki = await readWiki(grant);
  expect(Object.values(wiki.faults).flat()).toEqual([]);
  return wiki;
}

const minutes = (day: string, body: string) => ({ [`${day}.md`]: `# Choir board meeting ${day}\n\n${body}\n` });

test("an agenda item that comes back has a page, and its decision is shown with its title", async () => {
  const { page, ofKind } = await wikiOf({
    ...minutes("2023-09-04", "## Business\n\n- Hymn book reprint\n  - Half of the copies have lost their covers."),
    ...minutes("2023-10-02", "## Business\n\n- Hymn book reprint\n  - The binder quoted for sixty copies."),
    ...minutes("2023-11-06", "## Business\n\n- Hymn book reprint\n  - Agreed to go ahead in green cloth."),
  });
  expect(page("Hymn book reprint")).toMatch(/## Latest.*green cloth.*## Decisions.*## History.*sixty.*their covers/s);
  expect(ofKind("decision").map(({ item }) => item)).toEqual(["Hymn book reprint"]);
});

test("the day of the meeting counts, not that of the last edit", async () => {
  const { withStatus } = await wikiOf({
    "2023-01-09.md": "---\ndate: 2023-12-01\n---\n\n# Board meeting 2023-01-09\n\nThe term fee is £20.",
    ...minutes("2023-05-08", "The term fee is £26."),
  });
  expect(withStatus("superseded")).toEqual(["The term fee is £20."]);
});

test("a form's fields get no page, and one meeting's chair does not replace another's", async () => {
  const form = (chair: string, minute: number) =>
    `Last meeting: 2023-01-0${minute}\n\n## Attendance\n\n- Chair: ${chair}\n\n## Times\n\n- Started: 19:0${minute}\n- Ended: 20:3${minute}`;
  const { titles, people, withStatus } = await wikiOf({
    ...minutes("2023-02-06", form("Ilse Brandvold", 1)),
    ...minutes("2023-03-06", form("Kofi Amankwah", 2)),
    ...minutes("2023-04-03", form("Ilse Brandvold", 3)),
  });
  expect(titles.filter((title) => !title.startsWith("Choir board meeting"))).toEqual(people);
  expect([...withStatus("superseded"), ...withStatus("disputed")]).toEqual([]);
});

test("a policy is a page with all its sentences, and Ask finds a figure in a long one", async () => {
  const policy =
    "Since nobody sings well when they are worried about money, and since tours are where new members make friends, the choir pays each student a travel grant of up to £90 a year. Keep your tickets.";
  const { page, ask } = await wikiOf({ "policies/grants.md": `# Grants\n\n${policy}` });
  expect(page("Grants")).toContain(policy);
  expect(await ask("How much is the travel grant?")).toContain("£90");
});

test("motions are decisions with their results, and never tasks", async () => {
  const table = "| Motion | Proposer | Outcome |\n| - | - | - |\n| Hire a piano tuner | Ilse | Carried |";
  const { ofKind } = await wikiOf(minutes("2023-06-05", `${table}\n| Rehearse twice a week | Kofi | Defeated |`));
  expect(Object.fromEntries(ofKind("decision").map(({ text, value }) => [text, value]))).toEqual({
    "Carried: Hire a piano tuner": "passed",
    "Defeated: Rehearse twice a week": "rejected",
  });
  expect(ofKind("action")).toEqual([]);
});

test("a new value is on the page of the old one", async () => {
  const { page, withStatus } = await wikiOf({
    "carols.eml":
      "From: Kofi Amankwah <kofi@example.com>\nSubject: Carol concert\nDate: Tue, 3 Oct 2023 08:00:00 +0000\n\nThe carol concert is on 9 December 2023.",
    "jottings.md": "# Notes\n\nDate: 2023-10-20\n\nThe carol concert moved to 16 December 2023.",
  });
  expect(page("Carol concert")).toMatch(/16 December 2023.*~~The carol concert is on 9 December/s);
  expect(withStatus("superseded")).toHaveLength(1);
});

test("people come from the roster, under their full names", async () => {
  const { people, ofKind } = await wikiOf(
    minutes(
      "2023-07-03",
      `## Attendees\n\n- Ilse de Brandvold (@ilsedb, alto)\n- Kofi Amankwah @kofia\n\n## Business\n\n- Risers
  - Ilse: will measure the stage on Friday.\n  - Kofi: Ask Henrike whether the van is free.\n  - Noor Asked to leave early.`,
    ),
  );
  expect(people).toEqual(["Ilse de Brandvold", "Kofi Amankwah"]);
  expect(ofKind("action").map(({ owner }) => owner)).toEqual(["Ilse de Brandvold"]);
});

test("tables of figures stay whole, keep their signs and raise no dispute", async () => {
  const table = (name: string, row: string, total: string) =>
    `| ${name} | June |\n| - | - |\n${row}\n| Total | ${total} |`;
  const { titles, page, withStatus } = await wikiOf(
    minutes(
      "2023-08-07",
      `## Accounts\n\n${table("In", "| Tickets | £310 |", "£310")}\n\n${table("Out", "| Hall | -£450 |", "-£450")}`,
    ),
  );
  expect(titles).toEqual(["Choir board meeting, 7 August 2023"]);
  expect(page(titles[0])).toMatch(/Tickets +\| £310.*Total +\| £310.*Hall +\| -£450.*Total +\| -£450/s);
  expect(withStatus("disputed")).toEqual([]);
});

test("a name typed without its accents is the same person, and one silent visit to a large meeting earns no page", async () => {
  const guests = ["Ada", "Ben", "Cai", "Dov", "Eli", "Fen"].map((name) => `${name} Quarrie`).join(", ");
  const { people } = await wikiOf({
    ...minutes("2023-02-06", `Present: Zoë Brandvold, ${guests}`),
    ...minutes("2023-03-06", "Present: Zoe Brandvold"),
  });
  expect(people).toEqual([expect.stringMatching(/^Zo. Brandvold$/)]);
});

test("a mail's quotation stays in its place, and a reply follows what it answers", async () => {
  const mail = (name: string, subject: string, body: string) =>
    `From: ${name} <x@example.com>\nSubject: ${subject}\nDate: Tue, 3 Oct 2023 08:00:00 +0000\n\n${body}`;
  const { page } = await wikiOf({
    "a.eml": mail("Kofi Amankwah", "Re: Risers", "Mine fits them.\n\n> Who has a van?"),
    "b.eml": mail("Ilse Brandvold", "Risers", "Who has a van?"),
    "c.eml": mail("Ilse Brandvold", "Hall rules", "The caretaker wrote this.\n\n> No candles indoors."),
  });
  expect(page("Risers")).toMatch(/## Ilse.*Who has a van.*## Kofi.*Mine fits/s);
  expect(page("Hall rules")).toMatch(/# Hall rules.*caretaker wrote.*No candles/s);
});

test("a reference's page keeps its struck words as struck, and nothing answers from them", async () => {
  const terms = [
    "# Mooring terms",
    "The mooring fee is ~~£450~~ £520. ~~Dogs are banned.~~",
    "~~Visitors pay double.~~",
    "1. Boats must be insured.\n2. ~~No engines after dusk.~~\n3. Keys are returned in May.",
    "| Berth | Holder |\n| - | - |\n| North | ~~Ana~~ Bo |\n| ~~South~~ | ~~Cy~~ |",
    "Paid: ☐ Yes ☑ No",
    "- ~~Ice to be cleared~~\n- Salt is in the shed.",
  ];
  const { page, claims, ask } = await wikiOf({ "terms.md": terms.join("\n\n") });
  const shown = page("Mooring terms").replace(/ *\| *-+/g, "");
  for (const line of terms.flatMap((block) => block.split("\n")).filter((line) => !line.startsWith("| -")))
    expect(shown).toContain(line);
  expect(claims.map(({ text }) => text).join()).not.toMatch(/450|Dogs|double|dusk|Ana|Cy|Yes|Ice/);
  expect(await ask("What is the mooring fee?")).toMatch(/^(?!.*450).*£520/s);
  expect(await ask("Do visitors pay double?")).not.toContain("double");
});

test("a mail that is found to be junk when it is read again takes its claims with it", async () => {
  const grant = await newSpace();
  const mail =
    "From: Bo Lind <bo@example.test>\nSubject: Offer\nDate: 4 Mar 2024 09:00 +0000\n\nThe prize is a yacht.\n";
  const [{ id }] = await compile(grant, { "offer.eml": mail });
  expect((await readWiki(grant)).claims).toHaveLength(1);
  // As if it had been read before junk was told apart.
  await db().original.updateMany({
    where: { sourceId: id },
    data: { bytes: Buffer.from(`X-Gmail-Labels: Spam\n${mail}`) },
  });
  await reprocess(grant, id);
  await untilIdle(grant);
  expect(await readWiki(grant)).toMatchObject({ claims: [], titles: [] });
  expect(await getSource(grant, id)).toMatchObject({ status: "skipped", reason: expect.stringMatching(/junk|spam/i) });
});
