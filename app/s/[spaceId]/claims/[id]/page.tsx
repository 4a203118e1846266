import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getGrant, orNotFound } from "@/app/_auth/visitor";
import { ClaimList, describeStanding, hasEnded } from "@/components/claims/claim-list";
import { CorrectForm } from "@/components/claims/correct-form";
import { Quotes } from "@/components/claims/quotes";
import { Text } from "@/components/reader/runs";
import { Column } from "@/components/shell/column";
import { CommandButton } from "@/components/ui/command-button";
import { Link } from "@/components/ui/link";
import { may } from "@/lib/access/authorize";
import { addressOf } from "@/lib/base/addresses";
import { capitalise, formatDay } from "@/lib/base/format";
import { getClaim, listRelated } from "@/lib/truth/list-claims";
import { findHomes } from "@/lib/wiki/read/find-homes";
import { keepFresh } from "../../_parts/fresh";

export const metadata: Metadata = { title: "Claim" };

const MAX_QUOTES = 30;

export default async function ClaimPage({ params }: PageProps<"/s/[spaceId]/claims/[id]">): Promise<ReactNode> {
  const { spaceId, id } = await params;
  const grant = await getGrant(spaceId, "read");
  const fresh = await keepFresh(grant);
  const claim = await orNotFound(getClaim(grant, id));
  const related = await listRelated(grant, claim);
  const homes = await findHomes(
    grant,
    [claim, ...related].map((each) => each.id),
  );
  const { text, kind, subject, subjectId, status, spells, learntAt, evidence, items } = claim;
  const home = homes[claim.id];
  const held = spells.map(({ from, to }) =>
    to ? `${formatDay(from)} to ${formatDay(to)}` : from && `since ${formatDay(from)}`,
  );
  return (
    <Column>
      {fresh}
      <p className="eyebrow mb-2">
        {home ? (
          <Link href={addressOf.article(spaceId, home.slug)} className="hover:text-ink">
            ← <Text>{home.title}</Text>
          </Link>
        ) : (
          "Claim"
        )}
      </p>
      <h1
        dir="auto"
        className={`font-serif text-2xl leading-snug ${hasEnded(claim) ? "text-muted line-through decoration-muted/50" : ""}`}
      >
        <Text>{text}</Text>
      </h1>
      {items && (
        <ol className="mt-3 list-decimal ps-6 font-serif text-lg">
          {items.map((item, index) => (
            <li key={index}>
              <Text>{item}</Text>
            </li>
          ))}
        </ol>
      )}
      <p className="mt-3 text-sm leading-relaxed text-muted">
        {capitalise(kind)} about{" "}
        <Link href={addressOf.entity(spaceId, subjectId)} className="link-in-text">
          <Text>{subject ?? "its subject"}</Text>
        </Link>
        {" · "}
        {describeStanding(claim)}
        {status === "disputed" && (
          <>
            {" "}
            ·{" "}
            <Link href={addressOf.review(spaceId)} className="link-in-text">
              Review it
            </Link>
          </>
        )}
        <br />
        {held.length > 1 && `Held ${held.join("; ")}. `}Ibid learnt it on {formatDay(learntAt)}.
      </p>
      <h2 className="mt-8 font-semibold">
        Evidence{evidence.length > MAX_QUOTES && `: the latest ${MAX_QUOTES} of ${evidence.length}`}
      </h2>
      <Quotes spaceId={spaceId} evidence={evidence.slice(-MAX_QUOTES)} />
      {related.length > 0 && (
        <>
          <h2 className="mt-8 font-semibold">Before, after and beside it</h2>
          <ClaimList spaceId={spaceId} name="Related claims" claims={related} homes={homes} />
        </>
      )}
      {may(grant.role, "source:write") && !claim.overruled && (
        <CorrectForm key={claim.id} spaceId={spaceId} claimId={claim.id} text={text} />
      )}
      {may(grant.role, "wiki:write") && home && (
        <div className="mt-5 flex flex-wrap items-baseline gap-2 text-sm text-muted">
          True, but not worth a place in the wiki?
          <CommandButton
            tone="link"
            url={`${addressOf.articleApi(spaceId, home.slug)}/edits`}
            body={{ kind: "hide", claimId: claim.id }}
            next={addressOf.health(spaceId)}
          >
            Hide it
          </CommandButton>
        </div>
      )}
    </Column>
  );
}
