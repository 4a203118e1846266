import { claim } from "./model-stub";

/** What a good model makes of the few sentence forms that the truth cases use. It shares no code with the extractive compiler. */
const READINGS: [RegExp, (found: string[]) => object | null][] = [
  [/might|Let's/, () => null],
  [/^The vendor claimed/, () => ({ subject: "Log" })],
  [
    /^(?:The )?(\w+) launch(?:es on| moves to) (.+)\./,
    ([, subject, value]) => ({ kind: "event", subject, predicate: "launch date", value, holdsOne: true }),
  ],
  [
    /^(\w+ \w+) (lead|own)s (\w+)\./,
    ([, value, role, subject]) => ({
      kind: "relation",
      subject,
      predicate: role === "own" ? "owner" : role,
      value,
      holdsOne: true,
      valueIsPerson: true,
    }),
  ],
  // A model may well take "uses" to hold one value.
  [
    /^(\w+) (uses|runs in) (\w+)\./,
    ([, subject, predicate, value]) => ({ kind: "relation", subject, predicate, value, holdsOne: true }),
  ],
  [
    /^(\w+) (retention|stipend) is (.+)\./,
    ([, subject, predicate, value]) => ({ kind: "attribute", subject, predicate, value, holdsOne: true }),
  ],
  [/^We (?:will|decided)/, () => ({ kind: "decision" })],
  [/^Board (\S+)/, ([, subject]) => ({ subject })],
  [/^(Ms Okoro|Ana Lind|Ana) /, ([, subject]) => ({ subject, subjectType: "person" })],
  [/^/, () => ({})],
];

export function readScripted({ passages }) {
  const claims = passages
    .flatMap(({ sentences }) => Object.entries<string>(sentences))
    .flatMap(([number, text]) => {
      const [pattern, read] = READINGS.find(([each]) => each.test(text));
      const fields = read(pattern.exec(text));
      return fields ? [claim({ text, sentences: [Number(number)], subjectType: "concept", ...fields })] : [];
    });
  return { claims };
}
