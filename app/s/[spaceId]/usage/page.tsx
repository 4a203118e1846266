import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getGrant } from "@/app/_auth/visitor";
import { UsagePage } from "@/components/usage/usage-page";
import { may } from "@/lib/access/authorize";
import { configuredModel } from "@/lib/platform/settings";
import { getSpending } from "@/lib/sources/budget/get-spending";

export const metadata: Metadata = { title: "Usage" };

export default async function Usage({ params }: PageProps<"/s/[spaceId]/usage">): Promise<ReactNode> {
  const { spaceId } = await params;
  const grant = await getGrant(spaceId, "read");
  return (
    <UsagePage
      spaceId={spaceId}
      spending={await getSpending(grant)}
      canSetBudget={may(grant.role, "space:write")}
      model={configuredModel()}
    />
  );
}
