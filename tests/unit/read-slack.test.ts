import { expect, test } from "vitest";
import { ANA, BO, makeSlackDay, SLACK_LISTINGS, stampOf } from "../support/files/slack";
import { paragraphsOf, wordingOf } from "../support/list-rendered";
import { renderNote } from "../support/read-note";

const NAME = "pottery/2025-03-04.json";
const PROFILE = { user_profile: { real_name: "Ana Okoro", display_name: "ana" } };
const render = (...messages: (string | object)[]) => renderNote(makeSlackDay(messages), NAME);
const section = (...elements: object[]) => ({ type: "rich_text_section", elements });
const words = (text: string, style?: object) => ({ type: "text", text, style });

test("a day's file alone is titled and dated, and takes names from its messages", async () => {
  const day = await render({ text: "Hello", ...PROFILE }, { user: BO, text: `Hello <@${ANA}>` });
  expect(day).toMatchObject({ title: "#pottery, 4 March 2025", date: "2025-03-04", people: ["Ana Okoro", BO] });
  expect(wordingOf(day)).toEqual(["Hello", "Hello @Ana Okoro"]);
  expect(day.warnings).toEqual([expect.stringContaining("users.json")]);
});

test.each([
  ["Clay costs ~£4~ *£5*", "Clay costs ~~£4~~ **£5**"],
  [
    "<!here> see <#C1|kiln> and <https://a.test/?a=1&amp;b=2|the plan>",
    "@here see #kiln and [the plan](https://a.test/?a=1&b=2)",
  ],
  ["R&amp;D &lt;@U1&gt; at 10:30:15 :+1::skin-tone-3: :our-logo:", "R&D <@U1> at 10:30:15 👍 :our-logo:"],
  ["run `a ~b~ :x:`\n```one\n*two*```", "run `a ~b~ :x:`\n\n```\none\n*two*\n```"],
  ["&gt; so they say\nI doubt it", "> so they say\n\nI doubt it"],
])("the text %j is written %j", async (text, markdown) => {
  expect((await render(text)).text).toContain(markdown);
});

test("rich text is read in place of its plain copy", async () => {
  const elements = [
    section(words("Clay costs "), words("£4", { strike: true }), words(" £5 "), {
      type: "emoji",
      name: "x",
      unicode: "2705",
    }),
    {
      type: "rich_text_list",
      style: "ordered",
      offset: 2,
      elements: [section(words("ask "), { type: "user", user_id: ANA })],
    },
    { type: "rich_text_preformatted", elements: [words("fire --slow")] },
  ];
  const { text } = await render({ text: "a copy", blocks: [{ type: "rich_text", elements }], ...PROFILE });
  expect(text).toBe(
    "**Ana Okoro** · 09:00 UTC\n\nClay costs ~~£4~~ £5 ✅\n\n3. ask @Ana Okoro\n\n```\nfire --slow\n```",
  );
});

test("a thread's replies follow its first message, and keep their place in time", async () => {
  const thread_ts = stampOf(0);
  const day = await render({ text: "Who fires?", thread_ts }, "Lunch?", { text: "I do.", thread_ts });
  expect(paragraphsOf(day).map(({ sentences, said }) => [sentences[0].text, said.nth])).toEqual([
    ["Who fires?", 0],
    ["I do.", 2],
    ["Lunch?", 1],
  ]);
});

test("edits are made, and what was deleted or is no message is left out and counted", async () => {
  const day = await render(
    { text: "Clay costs £4.", ...PROFILE },
    "A rude word.",
    {
      subtype: "message_changed",
      text: "Clay costs £5.",
      original_ts: stampOf(0),
      previous: { text: "Clay costs £4." },
    },
    { subtype: "message_deleted", deleted_ts: stampOf(1), hidden: true },
    { subtype: "tombstone", text: "This message was deleted." },
    { subtype: "channel_join", text: `<@${BO}> has joined the channel` },
  );
  expect(day.text).toBe("**Ana Okoro** · 09:00 UTC · edited\n\nClay costs £5.");
  expect(day.warnings).toEqual(["2 deleted messages were left out.", expect.stringContaining("1 notice")]);
});

test("a shared file is named, a link's preview is left out, and an app is nobody on the roster", async () => {
  const day = await render(
    { text: "", files: [{ name: "rota.xlsx" }], attachments: [{ from_url: "https://a.test", text: "Buy now." }] },
    { subtype: "bot_message", username: "Kiln Watch", attachments: [{ fields: [{ title: "Heat", value: "900" }] }] },
  );
  expect(day.text).toContain("Shared a file: rota.xlsx");
  expect(day.text).toContain("> Heat: 900");
  expect(day.text).not.toContain("Buy now");
  expect([wordingOf(day), day.people]).toEqual([["Heat: 900"], []]);
});

test.each([
  [NAME, makeSlackDay([{ subtype: "channel_join" }]), "skipped", /no messages/],
  [NAME, makeSlackDay(["Hello"]).slice(0, -9), "failed", /damaged/],
  ["users.json", SLACK_LISTINGS["users.json"], "skipped", /Slack export/],
  ["integration_logs.json", "[]", "skipped", /Slack export/],
  ["users.json", '[{"id": 1, "name": "Ana"}]', "skipped", /not supported.*\.csv/],
  ["settings.json", '{"theme": "dark"} // ours', "skipped", /not supported.*\.txt/],
])("%s with %s is %s", async (name, text, refusal, reason) => {
  expect(await renderNote(text, name)).toEqual({ refusal, reason: expect.stringMatching(reason) });
});
