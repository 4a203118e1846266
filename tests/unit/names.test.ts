import fc from "fast-check";
import { expect, test } from "vitest";
import { slugify, takeSlug } from "@/lib/base/slugs";
import { chooseTopics } from "@/lib/wiki/index/choose-topics";
import { mentionFinder } from "@/lib/wiki/mentions";

test.each([
  ["C++", "c-plus-plus"],
  ["C#", "c-sharp"],
  ["Cafe\u0301", "café"],
  ["../../etc/passwd", "etc-passwd"],
  ["NUL", "nul-page"],
  ["?!", "page"],
])("%j is at %j", (title, slug) => {
  expect(slugify(title)).toBe(slug);
});

test("any titles get file names that differ on a case-blind disk", () => {
  const title = fc.oneof(
    fc.string({ unit: "grapheme", maxLength: 300, size: "max" }),
    fc.constantFrom("Straße", "STRASSE", "a b", "A-B"),
  );
  const property = fc.property(fc.array(title), (titles) => {
    const taken = new Set<string>();
    const slugs = titles.map((text, index) => takeSlug(taken, text, `${index}`));
    expect(new Set(slugs.map((slug) => slug.toUpperCase().normalize("NFD"))).size).toBe(titles.length);
    for (const slug of slugs)
      expect([Buffer.byteLength(`${slug}.md`) <= 255, /[\s/\\%#?.]/.test(slug)]).toEqual([true, false]);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["Heron feeds the audit logs.", ["Heron", "audit logs"]],
  ["We go with Go, not `Heron`.", ["Go"]],
  ["C++ is not C.", ["C++", "C"]],
  ["The Audit log is in audit#77.", ["Audit log"]],
  ["下周的发布计划已定", ["发布计划"]],
])("%j mentions %j", (text, expected) => {
  const find = mentionFinder(
    ["Project Heron", "Audit", "Audit log", "Go", "C", "C++", "发布计划"].map((title) => ({ id: title, title })),
  );
  expect(find(text).map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});

test("three titles that share a noun make a topic, and the rest go by type", () => {
  const page = (title: string, ...keywords: string[]) => ({
    id: title,
    title,
    type: "project",
    keywords,
    topicHint: null,
  });
  const pages = [
    page("Tax invoices", "tax", "invoice"),
    page("Invoice mail", "invoice"),
    page("Late invoice", "invoice"),
    page("Tax", "tax"),
  ];
  expect(pages.map(({ id }) => chooseTopics(pages).get(id))).toEqual(["Invoices", "Invoices", "Invoices", "Projects"]);
});
