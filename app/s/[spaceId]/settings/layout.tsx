import type { ReactNode } from "react";
import { getGrant } from "@/app/_auth/visitor";
import { Column } from "@/components/shell/column";
import { Tabs } from "@/components/shell/tabs";
import { PageHeading } from "@/components/ui/page-heading";
import { may } from "@/lib/access/authorize";
import { addressOf } from "@/lib/base/addresses";

export default async function SettingsLayout({
  children,
  params,
}: LayoutProps<"/s/[spaceId]/settings">): Promise<ReactNode> {
  const { spaceId, role } = await getGrant((await params).spaceId, "read");
  const tabs = {
    General: addressOf.settings(spaceId),
    Members: addressOf.members(spaceId),
    "Public links": may(role, "share:write") && addressOf.links(spaceId),
    "Audit log": may(role, "audit:read") && addressOf.audit(spaceId),
  };
  return (
    <Column>
      <PageHeading title="Settings" />
      <Tabs name="Settings" tabs={tabs} />
      {children}
    </Column>
  );
}
