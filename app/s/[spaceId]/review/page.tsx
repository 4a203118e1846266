import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getGrant } from "@/app/_auth/visitor";
import { DecidedDispute, OpenDispute } from "@/components/claims/disputes";
import { Empty } from "@/components/claims/filters";
import { OpenQuestion } from "@/components/claims/judgements";
import { DecidedMatch, OpenMatch } from "@/components/claims/matches";
import { Column } from "@/components/shell/column";
import { PageHeading } from "@/components/ui/page-heading";
import { may } from "@/lib/access/authorize";
import { listReview } from "@/lib/truth/review/list-review";
import { keepFresh } from "../_parts/fresh";

export const metadata: Metadata = { title: "Review" };

export default async function Review({ params }: PageProps<"/s/[spaceId]/review">): Promise<ReactNode> {
  const { spaceId } = await params;
  const grant = await getGrant(spaceId, "read");
  const fresh = await keepFresh(grant);
  const [open, decided] = await Promise.all([listReview(grant), listReview(grant, true)]);
  const shared = { spaceId, canRule: may(grant.role, "truth:write") };
  return (
    <Column>
      {fresh}
      <PageHeading title="Review">
        What the sources do not settle by themselves, the most pressing first. Every answer can be undone.
      </PageHeading>
      <h2 className="sr-only">Waiting</h2>
      <ul aria-label="Waiting">
        {open.disputes.map((dispute) => (
          <OpenDispute key={dispute.id} dispute={dispute} {...shared} />
        ))}
        {open.questions.map((judgement) => (
          <OpenQuestion key={judgement.id} judgement={judgement} {...shared} />
        ))}
        {open.duplicates.map((match) => (
          <OpenMatch key={match.id} match={match} {...shared} />
        ))}
      </ul>
      {open.disputes.length + open.questions.length + open.duplicates.length === 0 && (
        <Empty>Nothing is waiting. Disagreements and possible duplicates appear here.</Empty>
      )}
      {decided.disputes.length + decided.duplicates.length > 0 && (
        <>
          <h2 className="mt-12 font-semibold">Decided</h2>
          <ul aria-label="Decided" className="mt-1 divide-y divide-rule">
            {decided.disputes.map((dispute) => (
              <DecidedDispute key={dispute.id} dispute={dispute} {...shared} />
            ))}
            {decided.duplicates.map((match) => (
              <DecidedMatch key={match.id} match={match} {...shared} />
            ))}
          </ul>
        </>
      )}
    </Column>
  );
}
