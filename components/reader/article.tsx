import { Pencil, Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import { countOf } from "@/lib/base/format";
import type { ArticleView } from "@/lib/wiki/read/get-article";
import { relatedHeading } from "@/lib/wiki/read/page";
import { Column } from "../shell/column";
import { buttonClass } from "../ui/button";
import { Link } from "../ui/link";
import { PageHeading } from "../ui/page-heading";
import { ArticleBody } from "./article-body";
import { AsOfButton, AsOfNotice } from "./as-of";
import { References } from "./citations";
import { Contents, FoldedContents } from "./contents";
import { EntryList } from "./entry-list";
import { Text } from "./runs";

type Props = { spaceId: string; article: ArticleView; canShare: boolean; canCorrect: boolean; asOf?: string };

export function Article({ spaceId, article, canShare, canCorrect, asOf }: Props): ReactNode {
  const { slug, title, aliases, entityId, topic, topicSlug, blocks, related, backlinks } = article;
  const references = article.references.map((reference) => ({
    ...reference,
    href: addressOf.passage(spaceId, reference),
    correctHref: canCorrect ? addressOf.claim(spaceId, reference.claimId) : undefined,
  }));
  const sourceCount = new Set(references.map(({ sourceId }) => sourceId)).size;
  const share = canShare && !asOf && (
    <div className="flex shrink-0 gap-2 max-sm:flex-col print:hidden">
      <Link href={`${addressOf.article(spaceId, slug)}/edit`} className={buttonClass()}>
        <Pencil size={15} /> Edit
      </Link>
      <Link href={addressOf.sharing(spaceId, slug)} className={buttonClass()}>
        <Share2 size={15} /> Share
      </Link>
    </div>
  );
  return (
    <Column aside={<Contents page={article} />}>
      <article>
        <PageHeading
          title={<Text>{title}</Text>}
          above={topicSlug && <Link href={addressOf.topic(spaceId, topicSlug)}>{topic}</Link>}
          action={share}
        >
          {aliases.length > 0 && <span className="block">Also called {aliases.join(", ")}</span>}
          {sourceCount > 0 && `Compiled from ${countOf(sourceCount, "source")} · `}
          {entityId && (
            <>
              <Link href={addressOf.entity(spaceId, entityId)} className="link-in-text">
                Facts and timeline
              </Link>
              {" · "}
            </>
          )}
          <Link href={`${addressOf.article(spaceId, slug)}/history`} className="link-in-text">
            Versions
          </Link>
          {" · "}
          <AsOfButton asOf={asOf} />
        </PageHeading>
        {asOf && <AsOfNotice asOf={asOf} isEmpty={blocks.length === 0} href={addressOf.article(spaceId, slug)} />}
        <FoldedContents page={article} />
        <div className="reading">
          <ArticleBody blocks={blocks} references={references} spaceId={spaceId} canCorrect={canCorrect} />
          {related.length > 0 && (
            <section aria-labelledby="subjects">
              <h2 id="subjects">{relatedHeading(article.type)}</h2>
              <EntryList spaceId={spaceId} entries={related} />
            </section>
          )}
          <References references={references} />
          {backlinks.length > 0 && (
            <section aria-labelledby="linked-from">
              <h2 id="linked-from">Linked from</h2>
              <EntryList spaceId={spaceId} entries={backlinks.map((link) => ({ ...link, summary: link.sentence }))} />
            </section>
          )}
        </div>
      </article>
    </Column>
  );
}
