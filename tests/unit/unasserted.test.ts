import { expect, test } from "vitest";
import { findUnsupported } from "@/lib/base/find-unsupported";
import { wordsOf } from "@/lib/base/words";
import { valueKey } from "@/lib/claims/normalise-value";
import validate from "@/lib/claims/validate.thread";
import { readNote, renderNote } from "../support/read-note";

const claimsOf = async (body: string) => (await readNote(`# Kestrel\n\n${body}`, "2025-03-10 Kestrel.md")).claims;
const said = async (body: string) => (await claimsOf(body)).map(({ text, value }) => (value ? [text, value] : text));

test.each([
  ["The Kestrel budget is ~~£450~~ £520.", [["The Kestrel budget is £520.", "£520"]]],
  ["The Kestrel budget is~~£450~~ → £520.", [["The Kestrel budget is £520.", "£520"]]],
  ["The Kestrel budget is £520 ~~£450~~.", [["The Kestrel budget is £520.", "£520"]]],
  ["~~We meet in Leeds. Bring lunch.~~ We meet in York.", ["We meet in York."]],
  ["~~We meet\nin Leeds.~~", []],
  ["- ~~Owner: Ana Okoro~~\n- Owner: Bo Lind", [["Owner: Bo Lind", "Bo Lind"]]],
  ["- ~~Ana Okoro will hold the keys~~", []],
  ["| Boat | Fee |\n|-|-|\n| ~~Tern~~ | £4 |\n| Gull | ~~£5~~ £6 |", ["Boat: Gull; Fee: £6"]],
  ["| Boat | ~~Old fee~~ | Fee |\n|-|-|-|\n| Gull | £5 | £6 |", ["Boat: Gull; Fee: £6"]],
  ["> - [ ] The deposit is paid", [["The deposit is paid", "open"]]],
  ["- (a) The Kestrel fee is £5.", [["The Kestrel fee is £5.", "£5"]]],
  ["The Kestrel budget is ~~£450~~.", []],
  ["- Owner: ~~Ana Okoro~~", []],
  ["The hull is insured ☐\n\nThe mast is insured ☑", ["The mast is insured ☑"]],
  ["Paid: ☐ Yes ☑ No", ["Paid: ☑ No"]],
  ["Paid: Yes ☐ No ☑", ["Paid: Yes ☐ No ☑"]],
  ["The Kestrel fee is £250¹ a month.", [["The Kestrel fee is £250¹ a month.", "£250 a month"]]],
])("%j asserts only what holds", async (body, expected) => {
  expect(await said(body)).toEqual(expected);
});

test("a struck task is over, and a form's box among tasks is a task's", async () => {
  const tasks =
    "## Actions\n\n- ~~Order the rope for the quay~~\n- [ ] ~~Hire a crane~~\n- [ ] Ring ~~Ana~~ Bo\n\n☐ Paint it";
  expect(await said(tasks)).toEqual([
    ["Order the rope for the quay", "done"],
    ["Hire a crane", "dropped"],
    ["Ring Bo", "open"],
    ["Paint it", "open"],
  ]);
});

test("a form's own box is an answer, and an empty one says nothing", async () => {
  const form = '<p><input type="checkbox"> Has paid the deposit<br><input type="checkbox" checked> Has a key</p>';
  const { claims } = await readNote(form, "form.html");
  expect(claims).toMatchObject([{ kind: "fact", text: "☑ Has a key" }]);
  expect(claims[0].passage.lines[0].unsaid).toMatchObject([{ text: "☐ Has paid the deposit" }]);
});

test("what lies under a struck heading is not under the heading before", async () => {
  const claims = await claimsOf("## Winter\n\nWe close at four.\n\n## ~~Summer~~\n\nWe close at nine.");
  expect(claims.map(({ passage }) => passage.headings)).toEqual([["Winter"], []]);
});

test("a model is shown no struck words but a task's, and can make no fact of those", async () => {
  const rendered = await renderNote("The fee is ~~£450~~ £520.\n\n- [x] ~~Ana holds the keys~~");
  const paragraphs = rendered.nodes.flatMap(({ content }) => content ?? []);
  const candidates = [
    { kind: "fact", text: "The fee is £450.", sentences: [1] },
    { kind: "fact", text: "Ana holds the keys.", sentences: [2] },
  ];
  const source = { name: "a.md", ...rendered };
  const { accepted, rejected } = validate({ source, parts: [{ paragraphs, candidates }], byModel: true });
  expect(accepted.claims.map(({ wording }) => wording.text)).toEqual(["The fee is £520."]);
  expect(rejected).toHaveLength(2);
});

test("a raised digit is never more of its number, in values, words or checks", () => {
  expect(valueKey("10⁶ litres", null)).toBe(valueKey("1,000,000 litres", null));
  expect(valueKey("2.5 × 10³ litres", null)).toBe(valueKey("2,500 litres", null));
  expect(valueKey("£250¹", null)).toBe(valueKey("£250", null));
  expect(wordsOf("Oslo² has 14³ CO₂")).toEqual(["oslo", "2", "has", "14", "3", "co2"]);
  expect(findUnsupported("It costs £2501.", "It costs £250¹.")).toBe("the number 2501");
});
