import { expect, test } from "vitest";
import { db } from "@/lib/platform/db";
import { viewSources } from "@/lib/sources/view-sources";
import { makeIcs } from "../support/files/ics";
import { makeMsg } from "../support/files/msg";
import { withDatabase } from "../support/in-process";
import { makeMbox } from "../support/make-files";
import { readWiki } from "../support/read-wiki";
import { compile, newSpace } from "../support/scratch-database";

withDatabase({ dispatcher: true });

test("a newer version of an event replaces its time, and namesakes on other days do not", async () => {
  const version = (stamp: string, start: string) => [
    "UID:kiln",
    "SUMMARY:Kiln opening",
    `DTSTAMP:${stamp}T090000Z`,
    `DTSTART;TZID=Europe/Oslo:${start}T100000`,
  ];
  const glazing = (day: string) => [`UID:${day}`, "SUMMARY:Glazing", `DTSTART:${day}T180000`];
  const grant = await newSpace();
  await compile(grant, {
    "invite.ics": makeIcs([version("20250303", "20250612"), glazing("20250701")]),
    "studio.ics": makeIcs([version("20250310", "20250619"), [...glazing("20250708"), "DTSTAMP:20250310T090000Z"]]),
  });
  const { withStatus } = await readWiki(grant);
  expect([withStatus("superseded"), withStatus("disputed")]).toEqual([["Start: 12 June 2025 at 10:00"], []]);
});

test("a later cancellation retires the invitation's times", async () => {
  const event = ["UID:kiln", "SUMMARY:Kiln opening", "DTSTART:20250612T100000", "DTEND:20250612T110000"];
  const grant = await newSpace();
  await compile(grant, {
    "invite.ics": makeIcs([[...event, "DTSTAMP:20250303T090000Z"]]),
    "cancel.ics": makeIcs([[...event, "DTSTAMP:20250310T090000Z"]], ["METHOD:CANCEL"]),
  });
  const { withStatus } = await readWiki(grant);
  expect(withStatus("standing").sort()).toEqual(["End: cancelled", "Start: cancelled"]);
  expect(withStatus("superseded").sort()).toEqual(["End: 12 June 2025 at 11:00", "Start: 12 June 2025 at 10:00"]);
});

test("an Outlook reply replaces what it quotes, and its attached message is a source", async () => {
  const quoted =
    "From: Bo Lind\nSent: 1 March 2024 08:00\nTo: Ana Okoro\nSubject: Heron\n\nThe Heron budget is £40,000.";
  const reply = makeMsg({
    properties: { "0037": "RE: He\x07ron", 1000: `The Heron budget is £55,000.\n\n${quoted}` },
    attachments: [{ name: "Wr\x07en", message: { properties: { "0037": "Wren", 1000: "Wren runs in Lima." } } }],
  });
  const grant = await newSpace();
  await compile(grant, [["reply.msg", reply]]);
  const { withStatus } = await readWiki(grant);
  expect(withStatus("superseded")).toEqual(["The Heron budget is £40,000."]);
  expect(withStatus("standing").sort()).toEqual(["The Heron budget is £55,000.", "Wren runs in Lima."]);
  expect(await db().source.count({ where: { spaceId: grant.spaceId, name: "Wren.msg" } })).toBe(1);
});

test("a mailbox is not asked for a date of its own", async () => {
  const grant = await newSpace();
  await compile(grant, [["all.mbox", makeMbox([{ text: "Wren runs in Lima." }])]]);
  const [mailbox] = await viewSources(db(), grant.spaceId, { where: { name: "all.mbox" } });
  expect(mailbox).toMatchObject({ status: "done", warnings: [] });
});
