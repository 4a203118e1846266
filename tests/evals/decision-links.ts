import { readFileSync } from "node:fs";
import path from "node:path";
import { unique } from "@/lib/base/collections";
import { type Note, settleNotes } from "../support/settle-notes";

/** Which records' decisions are superseded or amended by another record's, against the set's own list. */
export default async function (dataFolder: string): Promise<void> {
  const folder = path.join(dataFolder, "govuk-decisions");
  const gold = JSON.parse(readFileSync(path.join(folder, "gold.json"), "utf8"));
  const records: { id: string; file: string }[] = gold.records;
  const claims = await settleNotes(
    records.map(({ file }): Note => [file, readFileSync(path.join(folder, file), "utf8")]),
  );
  const recordsOf = (claimId: string) =>
    claims
      .find(({ id }) => id === claimId)
      .evidence.map(({ sourceId }) => records.find(({ file }) => file === sourceId).id);

  const found = unique(
    claims
      .filter(({ kind }) => kind === "decision")
      .flatMap(({ id, supersededBy, amendedBy = [] }) => {
        const links = [
          ...(supersededBy ? [[supersededBy, "superseded"]] : []),
          ...amendedBy.map((by) => [by, "amended"]),
        ];
        return links.map(([by, effect]) => `${recordsOf(id)[0]} ${effect} by ${recordsOf(by).at(-1)}`);
      }),
  );
  // A record that is partly superseded still stands, and so counts as amended.
  const wanted = gold.edges.map(
    (edge) => `${edge.old} ${edge.kind === "superseded" ? edge.kind : "amended"} by ${edge.new}`,
  );
  const [missed, extra] = [
    wanted.filter((link) => !found.includes(link)),
    found.filter((link) => !wanted.includes(link)),
  ];
  console.log(`Decision links: ${wanted.length - missed.length} of ${wanted.length} found, ${extra.length} false`);
  for (const link of missed) console.log(`  missed: ${link}`);
  for (const link of extra) console.log(`  false: ${link}`);
}
