import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getGrant } from "@/app/_auth/visitor";
import { ModelTest } from "@/components/settings/model-test";
import { PurposeForm } from "@/components/settings/purpose-form";
import { Column } from "@/components/shell/column";
import { PageHeading } from "@/components/ui/page-heading";
import { may } from "@/lib/access/authorize";
import { configuredModel } from "@/lib/platform/settings";
import { findPurpose } from "@/lib/wiki/purpose";

export const metadata: Metadata = { title: "Settings" };

export default async function Settings({ params }: PageProps<"/s/[spaceId]/settings">): Promise<ReactNode> {
  const { spaceId } = await params;
  const grant = await getGrant(spaceId, "read");
  const [model, isOwner] = [configuredModel(), may(grant.role, "space:write")];
  return (
    <Column>
      <PageHeading title="Settings">{!isOwner && "Only the space's owner can change these."}</PageHeading>
      <h2 className="mt-8 mb-2 font-semibold">Model</h2>
      {model ? (
        <p className="mb-3 text-sm text-muted">
          <code>{model}</code> reads the sources and writes the pages.
        </p>
      ) : (
        <p className="text-sm leading-relaxed text-muted">
          There is none, so pages are in the sources’ own words and nothing leaves this machine. To use one, start Ibid
          with <code>OPENAI_API_KEY</code>, or with <code>OPENAI_BASE_URL</code> and <code>IBID_MODEL</code> for Ollama
          or llama.cpp.
        </p>
      )}
      {model && isOwner && <ModelTest spaceId={spaceId} />}
      <h2 className="mt-10 mb-2 font-semibold">Purpose</h2>
      <PurposeForm spaceId={spaceId} purpose={(await findPurpose(spaceId)) ?? ""} disabled={!isOwner} />
    </Column>
  );
}
