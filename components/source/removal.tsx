import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import { countOf } from "@/lib/base/format";
import type { SourceView } from "@/lib/sources/view-sources";
import type { Dependents } from "@/lib/wiki/remove/preview-removal";
import { Text } from "../reader/runs";
import { Column } from "../shell/column";
import { CommandButton } from "../ui/command-button";
import { Fold } from "../ui/fold";
import { Link } from "../ui/link";
import { PageHeading } from "../ui/page-heading";

export function Removal({
  spaceId,
  source,
  dependents,
}: {
  spaceId: string;
  source: SourceView;
  dependents: Dependents;
}): ReactNode {
  const { enclosed, duplicates, erasedWith, claims, claimsLost, claimsKept, articles } = dependents;
  const [page, api] = [addressOf.source(spaceId, source.id), `${addressOf.api(spaceId)}/sources/${source.id}`];
  const [copies, others] = [duplicates, erasedWith].map(
    (some) =>
      some
        .map(({ name }) => name)
        .slice(0, 5)
        .join(", ") + (some.length > 5 ? " and more" : ""),
  );
  return (
    <Column>
      <PageHeading
        title="Remove a source"
        above={
          <Link href={page} className="normal-case">
            ← {source.name}
          </Link>
        }
      >
        {claims.length === 0
          ? "Nothing in the wiki rests on it."
          : `${countOf(claimsLost, "claim rests", "claims rest")} on it alone and will leave the wiki.`}
        {claimsKept > 0 && ` Other sources make ${countOf(claimsKept, "more claim")}, which will stay.`}
        {enclosed > 0 && ` The ${countOf(enclosed, "file")} inside it will go too.`}
      </PageHeading>
      {articles.length > 0 && (
        <Fold title="Pages" aside={countOf(articles.length, "page")} open>
          <ul aria-label="Pages" className="grid max-h-80 gap-1.5 overflow-y-auto">
            {articles.map(({ slug, title, lost, shared }) => (
              <li key={slug} className="flex justify-between gap-4">
                <Link href={addressOf.article(spaceId, slug)} className="link">
                  <Text>{title}</Text>
                </Link>
                <span className="shrink-0 text-muted">
                  {shared && "Shared · "}
                  {lost ? "Cites nothing else" : "Will change"}
                </span>
              </li>
            ))}
          </ul>
        </Fold>
      )}
      {claims.length > 0 && (
        <Fold
          title="Claims"
          aside={`${claims.length < claimsLost + claimsKept ? `the first ${claims.length} of ` : ""}${countOf(claimsLost + claimsKept, "claim")}`}
          open={claims.length <= 12}
        >
          <ul aria-label="Claims" className="grid gap-1.5">
            {claims.map(({ id, text, lost }) => (
              <li key={id} className="flex items-baseline justify-between gap-4">
                <bdi className="min-w-0 font-serif text-base">
                  <Text>{text}</Text>
                </bdi>
                <span className="shrink-0 text-muted">{lost ? "Goes" : "Stays"}</span>
              </li>
            ))}
          </ul>
        </Fold>
      )}
      {source.status !== "withdrawn" && (
        <section className="mt-8 text-sm">
          <h2 className="font-semibold">Withdraw</h2>
          <p className="mt-1 mb-3 leading-relaxed text-muted">
            It stops counting: pages, search, shared links and exports follow. You can restore it at any time.
            {copies && ` Its duplicate (${copies}) will be read in its place.`}
          </p>
          <CommandButton tone="primary" method="DELETE" url={api} next={page}>
            Withdraw
          </CommandButton>
        </section>
      )}
      <section className="mt-8 text-sm">
        <h2 className="font-semibold">Erase</h2>
        <p className="mt-1 mb-1 leading-relaxed text-muted">
          Also deletes the file and its words from everywhere in Ibid, earlier versions of pages included.
          {others && ` Its duplicates and corrections are erased with it: ${others}.`}
          {source.parentId && " The file that held it can no longer be downloaded."}
        </p>
        <Fold title="Erase for good…">
          <p className="mb-3">This cannot be undone.</p>
          <CommandButton tone="danger" method="DELETE" url={`${api}?erase=true`} next={page}>
            Erase
          </CommandButton>
        </Fold>
      </section>
    </Column>
  );
}
