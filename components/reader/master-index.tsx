import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import { countOf } from "@/lib/base/format";
import { ENTRIES_SHOWN, highlightsOf, type Topic } from "@/lib/wiki/read/list-articles";
import { ShareLink } from "../share/share-link";
import { Column } from "../shell/column";
import { buttonClass } from "../ui/button";
import { Link } from "../ui/link";
import { PageHeading } from "../ui/page-heading";
import { EntryList } from "./entry-list";

export function MasterIndex({
  spaceId,
  topics,
  canShare,
}: {
  spaceId: string;
  canShare: boolean;
  topics: readonly Topic[];
}): ReactNode {
  const actions = (
    <>
      <a href={`${addressOf.api(spaceId)}/export`} download className={buttonClass()}>
        <Download size={15} /> Export
      </a>
      {canShare && <ShareLink href={addressOf.sharing(spaceId)} />}
    </>
  );
  return (
    <Column>
      <PageHeading title="Master index" action={actions}>
        {countOf(
          topics.reduce((sum, { size }) => sum + size, 0),
          "article",
        )}{" "}
        in {countOf(topics.length, "topic")}
      </PageHeading>
      <div className="reading">
        {topics.map(({ slug, title, size, entries }) => (
          <section key={slug} aria-label={title}>
            <h2>
              <Link href={addressOf.topic(spaceId, slug)} className="hover:text-accent">
                {title}
              </Link>
            </h2>
            <EntryList hrefOf={(to) => addressOf.article(spaceId, to)} entries={highlightsOf(entries, ENTRIES_SHOWN)} />
            {size > ENTRIES_SHOWN && (
              <Link href={addressOf.topic(spaceId, slug)} className="link font-sans text-sm">
                All {size} in {title} →
              </Link>
            )}
          </section>
        ))}
      </div>
    </Column>
  );
}
