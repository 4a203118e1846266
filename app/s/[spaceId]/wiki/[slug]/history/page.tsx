import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getGrant, orNotFound } from "@/app/_auth/visitor";
import { History } from "@/components/edit/history";
import { may } from "@/lib/access/authorize";
import { getVersion, listVersions } from "@/lib/wiki/edit/history";
import { getArticle } from "@/lib/wiki/read/get-article";
import { listPageJudgements } from "@/lib/wiki/read/list-page-judgements";
import { keepFresh } from "../../../_parts/fresh";

export const metadata: Metadata = { title: "History" };

export default async function HistoryPage({
  params,
  searchParams,
}: PageProps<"/s/[spaceId]/wiki/[slug]/history">): Promise<ReactNode> {
  const { spaceId, slug } = await params;
  const grant = await getGrant(spaceId, "read");
  const fresh = await keepFresh(grant);
  const article = await orNotFound(getArticle(grant, decodeURIComponent(slug)));
  const page = await listVersions(grant, article.slug, {
    limit: 10,
    cursor: String((await searchParams).cursor ?? ""),
  });
  const versions = await Promise.all(page.items.map(({ version }) => getVersion(grant, article.slug, String(version))));
  return (
    <>
      {fresh}
      <History
        spaceId={spaceId}
        article={article}
        versions={versions}
        cursor={page.nextCursor}
        canRestore={may(grant.role, "wiki:write")}
        judgements={await listPageJudgements(grant, article.slug)}
      />
    </>
  );
}
