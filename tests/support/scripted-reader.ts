import { extracted, sentencesOf } from "./dutiful-model";

const valued = (subject: string, property: string, value: string) => ({ subject, property, value });

/** What a good model makes of the few sentence forms that the truth cases use. It shares no code with the extractive compiler. */
const READINGS: [RegExp, (found: string[]) => object | null][] = [
  [/might|Let's/, () => null],
  [/^The vendor claimed/, () => ({ subject: "Log" })],
  [/^(?:The )?(\w+) launch(?:es on| moves to) (.+)\./, ([, subject, value]) => valued(subject, "launch date", value)],
  [
    /^(\w+ \w+) (lead|own)s (\w+)\./,
    ([, value, role, subject]) => valued(subject, role === "own" ? "owner" : role, value),
  ],
  // A model may well take "uses" to hold one value.
  [/^(\w+) (uses|runs in) (\w+)\./, ([, subject, property, value]) => valued(subject, property, value)],
  [/^(.+) (retention|stipend|bursary) is (.+)\./, ([, subject, property, value]) => valued(subject, property, value)],
  [/^We (?:will|decided).*/, ([decision]) => ({ decision })],
  [/^Board (\S+)/, ([, subject]) => ({ subject })],
  [/^(Ms Okoro|Ana Lind|Ana) /, ([, subject]) => ({ subject })],
  [/^/, () => ({})],
];
const PEOPLE = /\b(?:(?:Ana|Bo|Cy|Ida|Ms) (?:Okoro|Lind|Park)|Ana)\b/g;

export function readScripted(input) {
  const claims = sentencesOf(input).flatMap(([number, text]) => {
    const [pattern, read] = READINGS.find(([each]) => each.test(text));
    const fields = read(pattern.exec(text));
    return fields ? [{ text, at: [number], ...fields }] : [];
  });
  const names = new Set(JSON.stringify(input.passages).match(PEOPLE));
  return extracted(claims, { people: [...names].map((name) => ({ name, also: [] })) });
}
