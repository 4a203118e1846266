import type { Metadata } from "next";
import type { ReactNode } from "react";
import { OverviewPage } from "@/components/admin/overview";
import { getOverview } from "@/lib/access/administer";
import { configuredModel, settings } from "@/lib/platform/settings";
import { getAdmin } from "./_parts/get-admin";

export const metadata: Metadata = { title: "Administration" };

export default async function Admin(): Promise<ReactNode> {
  return (
    <OverviewPage
      overview={await getOverview(await getAdmin())}
      model={configuredModel()}
      currency={settings().IBID_CURRENCY}
    />
  );
}
