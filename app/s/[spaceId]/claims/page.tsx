import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getGrant } from "@/app/_auth/visitor";
import { ClaimList } from "@/components/claims/claim-list";
import { Empty, Filters, More } from "@/components/claims/filters";
import { Column } from "@/components/shell/column";
import { buttonClass } from "@/components/ui/button";
import { Choice, Field } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { PageHeading } from "@/components/ui/page-heading";
import { addressOf } from "@/lib/base/addresses";
import { capitalise } from "@/lib/base/format";
import { CLAIM_KINDS } from "@/lib/claims/candidate";
import { loadClaimPage } from "../_parts/load-claims";

export const metadata: Metadata = { title: "Claims" };

const anyOf = (values: readonly string[]): Record<string, string> => ({
  "": "Any",
  ...Object.fromEntries(values.map((value) => [value, capitalise(value)])),
});

export default async function Claims({ params, searchParams }: PageProps<"/s/[spaceId]/claims">): Promise<ReactNode> {
  const { spaceId } = await params;
  const { query, claims, homes, nextCursor } = await loadClaimPage(await getGrant(spaceId, "read"), await searchParams);
  return (
    <Column>
      <PageHeading
        title="Claims"
        action={
          <Link href={addressOf.predicates(spaceId)} className={buttonClass()}>
            Predicates
          </Link>
        }
      >
        {query.predicate ? `What the sources give as “${query.predicate}”` : "Everything that the sources say"}, the
        latest first.
      </PageHeading>
      <Filters key={JSON.stringify(query)}>
        {["predicate", "entityId", "sourceId"].map(
          (name) => query[name] && <input key={name} type="hidden" name={name} value={query[name]} />,
        )}
        <div className="w-full">
          <Field label="With the words" name="q" type="search" defaultValue={query.q} />
        </div>
        <Choice label="Kind" name="kind" options={anyOf(CLAIM_KINDS)} defaultValue={query.kind} />
        <Choice
          label="Status"
          name="status"
          options={anyOf(["standing", "disputed", "superseded"])}
          defaultValue={query.status}
        />
        <Field label="As of" name="asOf" type="date" defaultValue={query.asOf} />
      </Filters>
      <ClaimList spaceId={spaceId} name="Claims" claims={claims} homes={homes} />
      {claims.length === 0 && <Empty>No claim matches. Loosen the filters, or add sources.</Empty>}
      <More query={query} cursor={nextCursor} />
    </Column>
  );
}
