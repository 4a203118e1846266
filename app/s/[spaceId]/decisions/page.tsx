import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getGrant } from "@/app/_auth/visitor";
import { ClaimList } from "@/components/claims/claim-list";
import { Empty, Filters, More } from "@/components/claims/filters";
import { Column } from "@/components/shell/column";
import { Choice, Field } from "@/components/ui/field";
import { PageHeading } from "@/components/ui/page-heading";
import { groupBy } from "@/lib/base/collections";
import { loadClaimPage } from "../_parts/load-claims";

export const metadata: Metadata = { title: "Decisions" };

const MONTH = new Intl.DateTimeFormat("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });

export default async function Decisions({
  params,
  searchParams,
}: PageProps<"/s/[spaceId]/decisions">): Promise<ReactNode> {
  const { spaceId } = await params;
  const { query, claims, homes, nextCursor } = await loadClaimPage(
    await getGrant(spaceId, "read"),
    await searchParams,
    { kind: "decision" },
  );
  const months = groupBy(claims, ({ validFrom }) => (validFrom ? MONTH.format(new Date(validFrom)) : "Date unknown"));
  return (
    <Column>
      <PageHeading title="Decisions">What was decided and why, the latest first.</PageHeading>
      <Filters key={JSON.stringify(query)}>
        <Field label="With the words" name="q" type="search" defaultValue={query.q} />
        <Choice
          label="Status"
          name="status"
          options={{ "": "Any", standing: "In force", superseded: "Superseded" }}
          defaultValue={query.status}
        />
      </Filters>
      {[...months].map(([month, decisions]) => (
        <section key={month} className="mt-7">
          <h2 className="eyebrow">{month}</h2>
          <ClaimList spaceId={spaceId} name={month} claims={decisions} homes={homes} />
        </section>
      ))}
      {claims.length === 0 && (
        <Empty>There are none. Decisions appear here when a source records one, such as “We decided to…”.</Empty>
      )}
      <More query={query} cursor={nextCursor} />
    </Column>
  );
}
