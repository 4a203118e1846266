import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { publicOrigin } from "@/app/_auth/public-origin";
import { getGrant, orNotFound } from "@/app/_auth/visitor";
import { GuestArticle } from "@/components/reader/guest-article";
import { Text } from "@/components/reader/runs";
import { Column } from "@/components/shell/column";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Link } from "@/components/ui/link";
import { PageHeading } from "@/components/ui/page-heading";
import { RevocableList } from "@/components/ui/revocable-list";
import { addressOf } from "@/lib/base/addresses";
import { listShares, previewSharedPage } from "@/lib/wiki/shares";
import { createShareAction, revokeShareAction } from "./actions";

export const metadata: Metadata = { title: "Share" };

export default async function SharePage({ params }: PageProps<"/s/[spaceId]/wiki/[slug]/share">): Promise<ReactNode> {
  const { spaceId, slug: encoded } = await params;
  const slug = decodeURIComponent(encoded);
  const grant = await getGrant(spaceId, "share:write");
  const preview = await orNotFound(previewSharedPage(grant, slug));
  const origin = publicOrigin(await headers());
  const links = (await listShares(grant, slug)).map(({ token, ...share }) => {
    return { ...share, label: <CopyField name="Share link" value={origin + addressOf.share(token)} /> };
  });
  const back = (
    <Link href={addressOf.article(spaceId, slug)}>
      ← <Text>{preview.title}</Text>
    </Link>
  );
  return (
    <Column>
      <PageHeading title="Share by link" above={back}>
        Anyone with a link can read this article and its quotes, as it is now and as it changes. They cannot open its
        sources or any other page.
      </PageHeading>
      <RevocableList name="Share links" items={links} revoke={revokeShareAction.bind(null, spaceId)} />
      <form action={createShareAction.bind(null, spaceId, slug)} className="mt-4">
        <Button type="submit" tone={links.length > 0 ? "plain" : "primary"}>
          {links.length > 0 ? "Create another link" : "Create link"}
        </Button>
      </form>
      <section aria-label="What a guest sees" className="mt-10">
        <p className="eyebrow">What a guest sees</p>
        <div className="mt-3 rounded-xl border border-rule px-5 py-7 sm:px-8">
          <GuestArticle page={preview} />
        </div>
      </section>
    </Column>
  );
}
