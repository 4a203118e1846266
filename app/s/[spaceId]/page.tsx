import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { getGrant } from "@/app/_auth/visitor";
import { MasterIndex } from "@/components/reader/master-index";
import { addressOf } from "@/lib/base/addresses";
import { listTopics } from "@/lib/wiki/read/list-articles";

export const metadata: Metadata = { title: "Master index" };

export default async function SpaceHome({ params }: PageProps<"/s/[spaceId]">): Promise<ReactNode> {
  const { spaceId } = await params;
  const topics = await listTopics(await getGrant(spaceId, "read"));
  if (topics.length === 0) redirect(addressOf.sources(spaceId));
  return <MasterIndex spaceId={spaceId} topics={topics} />;
}
