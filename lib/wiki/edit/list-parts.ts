import type { Grant } from "@/lib/access/authorize";
import { unique } from "@/lib/base/collections";
import { db } from "@/lib/platform/db";
import { type Content, partOf, statementsOf } from "../content";
import { textOfSections } from "./history";

export type Part = {
  readonly name: string;
  readonly text: string;
  readonly changed: boolean;
  readonly hasClaims: boolean;
};

/** The parts of an article that can be edited, each with its text but not its notes. The lead is always one. */
export async function listParts(
  { spaceId }: Grant<"read">,
  { id, version }: { id: string; version: number },
): Promise<Part[]> {
  const row = await db().articleVersion.findFirstOrThrow({ where: { spaceId, articleId: id, version } });
  const { sections } = row.content as Content;
  return unique(["", ...sections.map(partOf)]).map((name) => {
    const own = sections.filter((section) => partOf(section) === name && section.edit?.kind !== "note");
    const changed = own.some(({ edit }) => edit?.changed);
    return { name, text: textOfSections(own), changed, hasClaims: statementsOf({ sections: own }).length > 0 };
  });
}
