"use server";

import { refresh } from "next/cache";
import { getGrant, orNotFound } from "@/app/_auth/visitor";
import { createShare, revokeShare } from "@/lib/wiki/shares";

export async function createShareAction(spaceId: string, slug: string): Promise<void> {
  await orNotFound(createShare(await getGrant(String(spaceId), "share:write"), String(slug)));
  refresh();
}

export async function revokeShareAction(spaceId: string, id: string): Promise<void> {
  await orNotFound(revokeShare(await getGrant(String(spaceId), "share:write"), String(id)));
  refresh();
}
