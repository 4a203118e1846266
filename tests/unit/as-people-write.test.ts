import { expect, test } from "vitest";
import { readNote } from "../support/read-note";
import { settleNotes } from "../support/settle-notes";

test.each([
  ["Retro in two weeks.", "2024-03-19"],
  ["The audit is in three weeks.", "2024-03-26"],
  ["We shipped the parser, next check-in in 10 days.", "2024-03-15"],
  ["We built the parser in two weeks.", undefined],
  ["The vendor delivers parts in two days.", undefined],
])("%j means %s", async (text, day) => {
  expect((await readNote(text, "2024-03-05.md")).claims.map(({ dates }) => dates?.at(-1).day)).toEqual([day]);
});

test.each([
  ["front matter", "---\nstatus: superseded by ADR-0012\n---\n# Queue", true],
  ["a field of its own", "---\nsuperseded-by: '[ADR-0012](0012-streams.md)'\n---\n# Queue", true],
  ["a table of fields", "# Queue\n\n| Status | Superseded by ADR-0012 |\n|-|-|\n| Date | 2023-02-01 |", true],
  ["a rejection", "# Queue\n\n## Status\n\nRejected", false],
])("a record's fate is read from %s", async (_where, head, hasSuccessor) => {
  const claims = await settleNotes([
    ["adr/0011-queue.md", `${head}\n\n## Decision\n\nWe will use RabbitMQ.`],
    ["adr/0012-streams.md", "# Streams\n\nDate: 2024-02-01\n\n## Decision\n\nWe will keep events in a log."],
  ]);
  const [old, next] = ["RabbitMQ", "a log"].map((words) => claims.find(({ text }) => text.includes(words)));
  expect([old.status, next.status, old.supersededBy === next.id]).toEqual(["superseded", "standing", hasSuccessor]);
});
