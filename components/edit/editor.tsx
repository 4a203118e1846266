import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import type { EditView } from "@/lib/wiki/edit/edit-parts";
import type { Part } from "@/lib/wiki/edit/list-parts";
import type { ArticleView } from "@/lib/wiki/read/get-article";
import { Text } from "../reader/runs";
import { Column } from "../shell/column";
import { buttonClass } from "../ui/button";
import { Fold } from "../ui/fold";
import { Link } from "../ui/link";
import { PageHeading } from "../ui/page-heading";
import { ArrangeForm } from "./arrange-form";
import { MergeForm } from "./merge-form";
import { PartEditor } from "./part-editor";

type Props = { spaceId: string; article: ArticleView; parts: Part[]; edits: EditView[]; topics: string[] };

export function Editor({ spaceId, article: { slug, title, topic }, parts, edits, topics }: Props): ReactNode {
  const url = addressOf.articleApi(spaceId, slug);
  const done = (
    <Link href={addressOf.article(spaceId, slug)} className={buttonClass("primary")}>
      Done
    </Link>
  );
  return (
    <Column>
      <PageHeading title={<Text>{title}</Text>} above="Editing" action={done}>
        What you write here survives every recompile. To put a fact right on every page, use “Correct this” beside it.
      </PageHeading>
      <Fold title="Title and topic" aside={topic}>
        <ArrangeForm url={url} title={title} topic={topic ?? ""} topics={topics} />
      </Fold>
      <Fold title="Merge into another article">
        <MergeForm spaceId={spaceId} slug={slug} />
      </Fold>
      {parts.map((part) => (
        <PartEditor
          key={part.name}
          url={`${url}/edits`}
          part={part}
          edits={edits.filter((edit) => edit.part === part.name && edit.kind !== "hide")}
        />
      ))}
    </Column>
  );
}
