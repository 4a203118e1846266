import type { EntityType } from "@/lib/claims/candidate";
import type { ArticleType } from "../content";

/** An entity whose evidence has earned it a place in the wiki. */
export type Newcomer = {
  readonly id: string;
  readonly name: string;
  readonly type: EntityType;
  readonly keywords: string[];
};

/** The article that takes a subject. It is made if no article has its id. */
export type Home = {
  readonly subjectId: string;
  readonly article: { id: string; title: string; type: ArticleType; keywords: string[]; topicHint: string | null };
};

export type Classifier = (spaceId: string, newcomers: readonly Newcomer[]) => Promise<Home[]>;

export function ownPage({ id, name, type, keywords }: Newcomer): Home {
  return {
    subjectId: id,
    article: { id, title: name, type: type === "record" ? "reference" : type, keywords, topicHint: null },
  };
}
