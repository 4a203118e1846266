import type { Grant } from "@/lib/access/authorize";
import { getUsage, type Usage } from "@/lib/platform/model/get-usage";
import { isIdle } from "@/lib/platform/work/space-work";

/** Idleness is read first, so that the usage of an idle space is final. */
export async function getStatus({ spaceId }: Grant<"read">): Promise<{ idle: boolean; usage: Usage }> {
  return { idle: await isIdle(spaceId), usage: await getUsage(spaceId) };
}
