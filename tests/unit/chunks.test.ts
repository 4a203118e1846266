import fc from "fast-check";
import { expect, test } from "vitest";
import { listMeasures } from "@/lib/documents/build-nodes";
import { renderNote } from "../support/read-note";

const paragraph = (seed: number, sentences: number) =>
  Array.from(
    { length: sentences },
    (_, at) => `Unit ${seed} passed check ${at} of the nightly run without a fault.`,
  ).join(" ");
const hashesOf = async (text: string) => listMeasures((await renderNote(text)).nodes).map(({ hash }) => hash);
const LAYOUTS = {
  prose: (text: string) => `${text}\n\n`,
  sections: (text: string, at: number) => `${at % 3 ? "" : `## Part ${text.split(" ")[1]}\n\n`}${text}\n\n`,
  "one paragraph": (text: string) => `${text} `,
};

test.each(Object.entries(LAYOUTS))(
  "in %s, an edit anywhere leaves all but a few chunks as they were",
  async (_name, layOut) => {
    const sizes = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 300, maxLength: 300 });
    const property = fc.asyncProperty(
      sizes,
      fc.nat(299),
      fc.integer({ min: 1, max: 15 }),
      async (lengths, edited, added) => {
        const texts = lengths.map((length, seed) => paragraph(seed, length));
        const before = await hashesOf(texts.map(layOut).join(""));
        texts[edited] += ` ${paragraph(999, added)}`;
        const changed = (await hashesOf(texts.map(layOut).join(""))).filter((hash) => !before.includes(hash));
        expect([before.length > 15, changed.length > 0, changed.length <= 4]).toEqual([true, true, true]);
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 12 });
  },
);

test("a chunk begins with a section, or else with a speaker's turn", async () => {
  const turns = Array.from(
    { length: 40 },
    (_, at) => `${at % 2 ? "Ana Okoro" : "Bo Lind"}:\n${paragraph(at, 3)}\n\n${paragraph(100 + at, 3)}`,
  );
  const sections = Array.from(
    { length: 40 },
    (_, at) => `## Part ${at}\n\n${paragraph(at, 3)}\n\n${paragraph(100 + at, 3)}`,
  );
  for (const parts of [turns, sections]) {
    const chunks = (await renderNote(parts.join("\n\n"))).nodes.filter(({ kind }) => kind === "chunk");
    expect(chunks.length).toBeGreaterThan(2);
    for (const { content } of chunks) expect(content[0].sentences[0].text).toMatch(/^Unit \d\d? passed check 0/);
  }
});

test.each([
  ["Why `close()` returns `[]`", "Why `close()` returns `[]`"],
  ["Budget ([12:30](https://example.test/video))", "Budget"],
])("the heading %j is read as %j", async (heading, read) => {
  const { nodes } = await renderNote(`# Notes\n\nSome words.\n\n## ${heading}\n\nIt was agreed.`);
  expect(
    nodes
      .flatMap(({ content }) => content ?? [])
      .at(-1)
      .headings.at(-1),
  ).toBe(read);
});
