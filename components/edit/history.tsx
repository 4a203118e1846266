import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import { countOf, formatMoment } from "@/lib/base/format";
import type { JudgementView } from "@/lib/truth/review/list-judgements";
import type { Difference, VersionEntry } from "@/lib/wiki/edit/history";
import type { ArticleView } from "@/lib/wiki/read/get-article";
import { More } from "../claims/filters";
import { JudgementRow } from "../claims/judgements";
import { Text } from "../reader/runs";
import { Column } from "../shell/column";
import { buttonClass } from "../ui/button";
import { CommandButton } from "../ui/command-button";
import { Fold } from "../ui/fold";
import { Link } from "../ui/link";
import { PageHeading } from "../ui/page-heading";

/** How much unchanged text is shown on each side of a change. */
const AROUND = 120;
/** More would push the versions out of sight. */
const OPEN_JUDGEMENTS = 4;

type Props = {
  spaceId: string;
  article: ArticleView;
  versions: (VersionEntry & { differences: Difference[] })[];
  judgements: JudgementView[];
  cursor: string | null;
  canRestore: boolean;
};

export function History({ spaceId, article, versions, judgements, cursor, canRestore }: Props): ReactNode {
  const href = addressOf.article(spaceId, article.slug);
  return (
    <Column>
      <PageHeading
        title="History"
        above={
          <Link href={href}>
            <Text>{article.title}</Text>
          </Link>
        }
      >
        Restoring a version pins its text and brings back its notes. Newer claims still show.
      </PageHeading>
      {judgements.length > 0 && (
        <Fold
          title="What was judged, and why"
          aside={countOf(judgements.length, "judgement")}
          open={judgements.length <= OPEN_JUDGEMENTS}
        >
          <ul aria-label="Judgements" className="divide-y divide-rule">
            {judgements.map((judgement) => (
              <JudgementRow key={judgement.id} spaceId={spaceId} judgement={judgement} canRule={canRestore} />
            ))}
          </ul>
        </Fold>
      )}
      {versions.map(({ version, createdAt, author, change, differences }, position) => (
        <Fold
          key={version}
          open={position === 0}
          title={`Version ${version}`}
          aside={`${author ? `${author}: ${change}` : "Compiled"} · ${formatMoment(createdAt)}`}
        >
          {differences.map(({ part, runs }) => (
            <div key={part} className="mb-4">
              <h2 className="eyebrow mb-1">
                <Text>{part || "Lead"}</Text>
              </h2>
              <p dir="auto" className="font-serif text-base whitespace-pre-line">
                {runs.map((run, index) => (
                  <Run key={index} {...run} />
                ))}
              </p>
            </div>
          ))}
          {differences.length === 0 && <p className="mb-3 text-muted">The text is the same as before.</p>}
          <div className="flex flex-wrap gap-2">
            {canRestore && version < article.version && (
              <CommandButton
                url={`${addressOf.articleApi(spaceId, article.slug)}/versions/${version}/restore`}
                next={href}
              >
                Restore version {version}
              </CommandButton>
            )}
            {canRestore && (
              <Link href={addressOf.sharing(spaceId, { article: article.slug, version })} className={buttonClass()}>
                Share version {version}
              </Link>
            )}
          </div>
        </Fold>
      ))}
      <More query={{}} cursor={cursor} />
    </Column>
  );
}

function Run({ text, change }: Difference["runs"][number]): ReactNode {
  if (change === "added") return <ins className="bg-accent/10 decoration-accent/40">{text}</ins>;
  if (change === "removed") return <del className="text-danger">{text}</del>;
  return (
    <span className="text-muted">
      {text.length > 3 * AROUND ? `${text.slice(0, AROUND)} … ${text.slice(-AROUND)}` : text}
    </span>
  );
}
