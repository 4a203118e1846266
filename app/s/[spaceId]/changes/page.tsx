import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getGrant } from "@/app/_auth/visitor";
import { ChangeFeed } from "@/components/report/change-feed";
import { listChanges } from "@/lib/wiki/report/list-changes";
import { keepFresh } from "../_parts/fresh";

export const metadata: Metadata = { title: "What changed" };

export default async function Changes({ params, searchParams }: PageProps<"/s/[spaceId]/changes">): Promise<ReactNode> {
  const { spaceId } = await params;
  const grant = await getGrant(spaceId, "read");
  const fresh = await keepFresh(grant);
  const page = await listChanges(grant, { limit: 10, cursor: String((await searchParams).cursor ?? "") });
  return (
    <>
      {fresh}
      <ChangeFeed spaceId={spaceId} page={page} />
    </>
  );
}
