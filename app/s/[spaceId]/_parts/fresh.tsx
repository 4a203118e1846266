import type { ReactNode } from "react";
import { KeepFresh } from "@/components/shell/keep-fresh";
import type { Grant } from "@/lib/access/authorize";
import { isIdle } from "@/lib/platform/work/space-work";
import { getProgressMark } from "@/lib/sources/watch-progress";

/** Call it before the page's own queries, so that a change between the two is heard of. */
export async function keepFresh(grant: Grant<"read">): Promise<ReactNode> {
  const { spaceId } = grant;
  return <KeepFresh spaceId={spaceId} after={await getProgressMark(grant)} isIdle={await isIdle(spaceId)} />;
}
