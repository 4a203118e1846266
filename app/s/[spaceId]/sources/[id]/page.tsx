import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { getGrant, orNotFound } from "@/app/_auth/visitor";
import { SourcePage } from "@/components/source/source-page";
import { may } from "@/lib/access/authorize";
import { findText } from "@/lib/documents/read-documents";
import { getSourceDetail } from "@/lib/sources/get-source-detail";
import { listKeptSources } from "@/lib/sources/view-sources";
import { getProgressMark } from "@/lib/sources/watch-progress";

export const metadata: Metadata = { title: "Source" };

const offset = z.coerce.number().int().min(0).catch(0);
const Passage = z.object({ from: offset, to: offset });

export default async function Source({
  params,
  searchParams,
}: PageProps<"/s/[spaceId]/sources/[id]">): Promise<ReactNode> {
  const { spaceId, id } = await params;
  const grant = await getGrant(spaceId, "read");
  const after = await getProgressMark(grant);
  const source = await orNotFound(getSourceDetail(grant, id));
  const { from, to } = Passage.parse({ from: 0, to: 0, ...(await searchParams) });
  return (
    <SourcePage
      spaceId={spaceId}
      source={source}
      enclosed={await listKeptSources(grant, id)}
      document={await findText(grant, id)}
      passage={{ start: from, end: to }}
      after={after}
      canChange={may(grant.role, "source:write")}
    />
  );
}
