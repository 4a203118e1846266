import { expect, test } from "vitest";
import { groupSubjects } from "@/lib/wiki/classify/group-subjects";
import { chooseTopics } from "@/lib/wiki/index/choose-topics";

const subject = (name: string, more = {}) => ({
  id: name,
  name,
  type: "concept",
  keywords: [],
  weight: 5,
  sources: 2,
  echoes: 2,
  declared: false,
  ...more,
});
const headsOf = (subjects, people = []) =>
  subjects.map(({ id }) => groupSubjects(subjects, new Set(people)).get(id)?.name);

test.each([
  ["Dark mode", "Ship dark mode", true],
  ["TKT-4410: Slow checkout", "TKT 4410", true],
  ["Nightly export of large invoices fails", "Nightly export of invoices fails", true],
  ["Board KX-410", "Board KX-411", false],
  ["Hall A", "Hall B", false],
  ["Hall", "Hall A", false],
  ["Budget 2023", "Budget 2024", false],
  ["FY 2024 hiring", "FY 2024 travel", false],
  ["North depot roof repair", "South depot roof repair", false],
  ["C", "C++", false],
])("%s and %s share a page: %s", (a, b, share) => {
  const [first, second] = headsOf([subject(a), subject(b)]);
  expect([a, b]).toEqual(expect.arrayContaining([first, second]));
  expect(first === second).toBe(share);
  expect(headsOf([subject(b), subject(a)])).toEqual([second, first]);
});

test("no page for a passing mention, a heading that nothing echoes, or a person's name", () => {
  const subjects = [
    subject("Kettle", { weight: 1, sources: 1 }),
    subject("Housekeeping", { weight: 40, echoes: 1 }),
    subject("Ana"),
  ];
  expect(headsOf(subjects, ["ana"])).toEqual([undefined, undefined, undefined]);
});

test("5,000 articles fall into few enough topics to browse", () => {
  const articles = Array.from({ length: 5000 }, (_, at) => ({
    id: `${at}`,
    title: `Thing${at % 600} ${at}`,
    summary: "",
    type: "concept",
    keywords: [`thing${at % 600}`],
  }));
  const topics = chooseTopics(articles);
  expect([topics.size, new Set(topics.values()).size]).toEqual([5000, 72]);
});
