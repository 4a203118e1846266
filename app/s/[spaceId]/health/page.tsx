import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getGrant } from "@/app/_auth/visitor";
import { HealthReport } from "@/components/report/health-report";
import { may } from "@/lib/access/authorize";
import { getHealth } from "@/lib/wiki/report/get-health";

export const metadata: Metadata = { title: "Health" };

export default async function Health({ params }: PageProps<"/s/[spaceId]/health">): Promise<ReactNode> {
  const { spaceId } = await params;
  const grant = await getGrant(spaceId, "read");
  return <HealthReport spaceId={spaceId} health={await getHealth(grant)} canEdit={may(grant.role, "wiki:write")} />;
}
