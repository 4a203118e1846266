import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getGrant, orNotFound } from "@/app/_auth/visitor";
import { Empty } from "@/components/claims/filters";
import { Graph } from "@/components/claims/graph";
import { Text } from "@/components/reader/runs";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { PageHeading } from "@/components/ui/page-heading";
import { addressOf } from "@/lib/base/addresses";
import { countOf } from "@/lib/base/format";
import { getGraph } from "@/lib/wiki/graph/get-graph";

export const metadata: Metadata = { title: "Graph" };

export default async function GraphPage({ params, searchParams }: PageProps<"/s/[spaceId]/graph">): Promise<ReactNode> {
  const { spaceId } = await params;
  const { around } = await searchParams;
  const view = await orNotFound(getGraph(await getGrant(spaceId, "read"), around ? String(around) : undefined));
  const centre = view.nodes.find(({ id }) => id === view.centreId);
  const [shown, total] = [view.nodes.length - Number(Boolean(centre)), view.total - Number(Boolean(centre))];
  const what = centre ? countOf(total, "neighbour") : countOf(total, "subject or person", "subjects and people");
  return (
    <div className="mx-auto max-w-5xl px-5 py-8 sm:px-10 lg:py-14">
      <PageHeading
        title={centre ? <Text>{centre.title}</Text> : "Graph"}
        above={centre && <Link href={addressOf.graph(spaceId)}>← Graph</Link>}
        action={
          centre && (
            <Link href={addressOf.article(spaceId, centre.slug)} className={buttonClass()}>
              Read the article
            </Link>
          )
        }
      >
        {shown < total ? `The ${shown} best connected of ${what}` : what}. Choose one to see its neighbours. Rings are
        people, blue lines relations, and grey lines mentions.
      </PageHeading>
      {view.nodes.length > 0 ? (
        <Graph spaceId={spaceId} view={view} />
      ) : (
        <Empty>There is nothing to draw yet. Add sources first.</Empty>
      )}
    </div>
  );
}
