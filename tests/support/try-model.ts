// `npm run try-model`: a few notes through the whole pipeline, with the model that the environment names.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { db } from "@/lib/platform/db";
import { getUsage } from "@/lib/platform/model/get-usage";
import { amendSettings } from "@/lib/platform/settings";
import { isIdle } from "@/lib/platform/work/space-work";
import { viewSources } from "@/lib/sources/view-sources";
import { getHealth } from "@/lib/wiki/report/get-health";
import { auditWiki, reportAudit } from "./audit-wiki";
import { readModelSettings } from "./model-from-environment";
import { newSpace, receive, withPipeline } from "./scratch-database";

/** From one sentence up, so that even a very small model gets something to the writer. */
const NOTES = {
  "2024-02-01.md": "Heron launches on 1 May.",
  "2024-02-02.md": "Ana Okoro owns billing.",
  "2024-02-03.md": "We decided to drop Kafka because nobody can run it.",
  "2024-03-01.md": "The Heron launch moves to 12 June. Heron does not run in Oslo.",
  "heron-brief.md": readFileSync("examples/heron-brief.md", "utf8"),
};
const PATIENCE_MINUTES = 30;

const model = readModelSettings();
if (!model) {
  console.error("Set OPENAI_BASE_URL or OPENAI_API_KEY, and IBID_MODEL. See docs/models.md.");
  process.exit(1);
}
await withPipeline(async () => {
  amendSettings(model);
  const grant = await newSpace();
  await receive(grant, Object.entries(NOTES));
  for (
    const deadline = Date.now() + PATIENCE_MINUTES * 60_000;
    Date.now() < deadline && !(await isIdle(grant.spaceId));
  )
    await sleep(1000);
  for (const { name, status, reason } of await viewSources(db(), grant.spaceId, {})) {
    console.log(`${name}: ${status}${reason ? ` (${reason})` : ""}`);
    if (status !== "done" && !(status === "failed" && reason)) process.exitCode = 1;
  }
  const [audit, { rejected, plain }] = [await auditWiki(grant), await getHealth(grant)];
  for (const [name, text] of Object.entries(audit.files))
    if (/^(?:articles|people)\//.test(name)) console.log(`\n${text}`);
  for (const { text, fault } of rejected.items) console.log(`Rejected: ${text} (${fault})`);
  console.log(await getUsage(grant.spaceId));
  console.log(
    `${rejected.total} claims were rejected, and ${plain.total} pages have a part whose draft failed its checks.`,
  );
  reportAudit("The wiki", audit);
});
process.exit();
