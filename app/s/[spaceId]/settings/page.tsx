import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getGrant } from "@/app/_auth/visitor";
import { ModelTest } from "@/components/settings/model-test";
import { PurposeForm } from "@/components/settings/purpose-form";
import { SpaceActions, SpaceNameForm } from "@/components/settings/space-forms";
import { Section } from "@/components/ui/section";
import { may } from "@/lib/access/authorize";
import { getSpace } from "@/lib/access/spaces";
import { configuredModel } from "@/lib/platform/settings";
import { findPurpose } from "@/lib/wiki/purpose";

export const metadata: Metadata = { title: "Settings" };

export default async function Settings({ params }: PageProps<"/s/[spaceId]/settings">): Promise<ReactNode> {
  const { spaceId } = await params;
  const grant = await getGrant(spaceId, "read");
  const [model, isOwner] = [configuredModel(), may(grant.role, "space:write")];
  const space = await getSpace(grant);
  return (
    <>
      {isOwner ? (
        <SpaceNameForm space={space} />
      ) : (
        <p className="text-sm text-muted">Only the space’s owner can change these.</p>
      )}
      <Section title="Model">
        {model ? (
          <p className="mb-3 text-sm text-muted">
            <code>{model}</code> reads the sources and writes the pages.
          </p>
        ) : (
          <p className="text-sm leading-relaxed text-muted">
            There is none, so pages are in the sources’ own words and nothing leaves this machine. To use one, start
            Ibid with <code>OPENAI_API_KEY</code>, or with <code>OPENAI_BASE_URL</code> and <code>IBID_MODEL</code> for
            Ollama or llama.cpp.
          </p>
        )}
        {model && isOwner && <ModelTest spaceId={spaceId} />}
      </Section>
      <Section title="Purpose">
        <PurposeForm spaceId={spaceId} purpose={(await findPurpose(spaceId)) ?? ""} disabled={!isOwner} />
      </Section>
      <SpaceActions space={space} />
    </>
  );
}
