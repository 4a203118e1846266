import type { ReactNode } from "react";
import type { GuestPage } from "@/lib/wiki/shares";
import { PageHeading } from "../ui/page-heading";
import { ArticleBody } from "./article-body";
import { References } from "./citations";
import { Text } from "./runs";

/** Both the shared page and its owner's preview, so that the two cannot differ. */
export function GuestArticle({ page: { title, blocks, references } }: { page: GuestPage }): ReactNode {
  return (
    <article>
      <PageHeading title={<Text>{title}</Text>} />
      <div className="reading">
        <ArticleBody blocks={blocks} references={references} />
        <References references={references} />
      </div>
    </article>
  );
}
