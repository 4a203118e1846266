import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { addressOf, withQuery } from "@/lib/base/addresses";
import { unique } from "@/lib/base/collections";
import { countOf } from "@/lib/base/format";
import type { ArticleView } from "@/lib/wiki/read/get-article";
import { relatedHeading } from "@/lib/wiki/read/page";
import { ShareLink } from "../share/share-link";
import { Column } from "../shell/column";
import { CurrentTopic } from "../shell/current-topic";
import { buttonClass } from "../ui/button";
import { Link } from "../ui/link";
import { PageHeading } from "../ui/page-heading";
import { ArticleBody } from "./article-body";
import { AsOfButton, AsOfNotice } from "./as-of";
import { References } from "./citations";
import { Contents, FoldedContents } from "./contents";
import { CopyMarkdown } from "./copy-markdown";
import { EntryList } from "./entry-list";
import { OpenBeside } from "./open-beside";
import { type HrefOf, Text } from "./runs";

type Props = { spaceId: string; article: ArticleView; canShare: boolean; canCorrect: boolean; asOf?: string };

export function Article({ spaceId, article, canShare, canCorrect, asOf }: Props): ReactNode {
  const { slug, title, aliases, entityId, topic, topicSlug, blocks, related, backlinks } = article;
  const href = addressOf.article(spaceId, slug);
  const hrefOf: HrefOf = (to) => withQuery(addressOf.article(spaceId, to), { asOf });
  const references = article.references.map((reference) => ({
    ...reference,
    href: addressOf.passage(spaceId, reference),
    correctHref: canCorrect ? addressOf.claim(spaceId, reference.claimId) : undefined,
  }));
  const sourceCount = new Set(references.map(({ sourceId }) => sourceId)).size;
  const actions = canShare && !asOf && (
    <>
      <Link href={`${href}/edit`} data-shortcut="e" className={buttonClass()}>
        <Pencil size={15} /> Edit
      </Link>
      <ShareLink href={addressOf.sharing(spaceId, { article: slug })} />
    </>
  );
  return (
    <Column aside={<Contents page={article} />}>
      {topic && topicSlug && <CurrentTopic slug={topicSlug} title={topic} />}
      <article>
        <PageHeading
          title={<Text>{title}</Text>}
          above={topicSlug && <Link href={addressOf.topic(spaceId, topicSlug)}>{topic}</Link>}
          action={actions}
        >
          {aliases.length > 0 && <span className="block">Also called {aliases.join(", ")}</span>}
          <div className="flex flex-wrap gap-x-4">
            {sourceCount > 0 && <span>Compiled from {countOf(sourceCount, "source")}</span>}
            <div className="contents print:hidden">
              {entityId && (
                <Link href={addressOf.entity(spaceId, entityId)} className="link-in-text">
                  Facts and timeline
                </Link>
              )}
              <Link href={`${href}/history`} className="link-in-text">
                Versions
              </Link>
              <AsOfButton href={href} asOf={asOf} days={unique(references.flatMap(({ date }) => date ?? [])).sort()} />
              <CopyMarkdown url={withQuery(addressOf.articleApi(spaceId, slug), { asOf })} />
            </div>
          </div>
        </PageHeading>
        {asOf && <AsOfNotice asOf={asOf} isEmpty={blocks.length === 0} href={href} />}
        <FoldedContents page={article} />
        <OpenBeside>
          <ArticleBody
            blocks={blocks}
            references={references}
            hrefOf={hrefOf}
            correctIn={canCorrect ? spaceId : undefined}
          />
          {related.length > 0 && (
            <section aria-labelledby="subjects">
              <h2 id="subjects">{relatedHeading(article.type)}</h2>
              <EntryList hrefOf={hrefOf} entries={related} />
            </section>
          )}
          <References references={references} />
          {backlinks.length > 0 && (
            <section aria-labelledby="linked-from">
              <h2 id="linked-from">Linked from</h2>
              <EntryList hrefOf={hrefOf} entries={backlinks.map((link) => ({ ...link, summary: link.sentence }))} />
            </section>
          )}
        </OpenBeside>
      </article>
    </Column>
  );
}
