import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import { countOf } from "@/lib/base/format";
import { ENTRIES_SHOWN, highlightsOf, type Topic } from "@/lib/wiki/read/list-articles";
import { Column } from "../shell/column";
import { buttonClass } from "../ui/button";
import { Link } from "../ui/link";
import { PageHeading } from "../ui/page-heading";
import { EntryList } from "./entry-list";

export function MasterIndex({ spaceId, topics }: { spaceId: string; topics: readonly Topic[] }): ReactNode {
  const download = (
    <a href={`${addressOf.api(spaceId)}/export`} download className={buttonClass()}>
      <Download size={15} /> Export
    </a>
  );
  return (
    <Column>
      <PageHeading title="Master index" action={download}>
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
            <EntryList spaceId={spaceId} entries={highlightsOf(entries, ENTRIES_SHOWN)} />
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
