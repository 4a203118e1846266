ALTER TABLE "Space" ADD COLUMN "doing" TEXT;
ALTER TABLE "Proposal" ADD COLUMN "reading" JSONB;
ALTER TABLE "Entity" ADD COLUMN "identified" BOOLEAN NOT NULL DEFAULT false, ADD COLUMN "partOfId" TEXT;
ALTER TABLE "SubjectHome" ADD COLUMN "weight" INTEGER NOT NULL DEFAULT 0;

-- A dispute may now span slots, so it goes by its claims.
DELETE FROM "Ruling" a USING "Ruling" b WHERE a."spaceId" = b."spaceId" AND a."disputeId" = b."disputeId" AND a."slot" > b."slot";
DROP INDEX "Ruling_spaceId_disputeId_idx";
ALTER TABLE "Ruling" DROP CONSTRAINT "Ruling_pkey", DROP COLUMN "slot", ADD CONSTRAINT "Ruling_pkey" PRIMARY KEY ("spaceId", "disputeId");
CREATE INDEX "Ruling_claimIds_idx" ON "Ruling" USING GIN ("claimIds");

ALTER TABLE "Verdict" ADD COLUMN "claimIds" TEXT[];
UPDATE "Verdict" v SET "claimIds" = coalesce(
  (SELECT r."claimIds" FROM "Ruling" r WHERE r."spaceId" = v."spaceId" AND r."disputeId" = v."disputeId"), '{}');

-- A note finds its place by the claims of its part, once headings have changed.
UPDATE "Edit" e SET "claimIds" = ARRAY(
  SELECT DISTINCT claim #>> '{}' FROM "Article" a
  JOIN "ArticleVersion" v ON v."spaceId" = a."spaceId" AND v."articleId" = a."id" AND v."version" = a."version",
  jsonb_array_elements(v."content" -> 'sections') section,
  jsonb_path_query(section, '$.blocks[*].statements[*].claimIds[*]') claim
  WHERE a."spaceId" = e."spaceId" AND a."id" = e."articleId" AND section ->> 'heading' = e."part" ORDER BY 1)
WHERE e."kind" = 'note';

CREATE TABLE "Judgement" (
    "spaceId" TEXT NOT NULL,
    "pairId" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "claimId" TEXT NOT NULL,
    "otherId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "reason" TEXT,
    "sourceIds" TEXT[],
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Judgement_pkey" PRIMARY KEY ("spaceId","pairId","by")
);
CREATE INDEX "Judgement_spaceId_claimId_idx" ON "Judgement"("spaceId", "claimId");
CREATE INDEX "Judgement_spaceId_otherId_idx" ON "Judgement"("spaceId", "otherId");
CREATE INDEX "Judgement_spaceId_kind_idx" ON "Judgement"("spaceId", "kind");
ALTER TABLE "Judgement" ADD CONSTRAINT "Judgement_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "Comparison" (
    "spaceId" TEXT NOT NULL,
    "claimId" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "misread" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Comparison_pkey" PRIMARY KEY ("spaceId","claimId")
);
CREATE INDEX "Comparison_spaceId_state_idx" ON "Comparison"("spaceId", "state");
ALTER TABLE "Comparison" ADD CONSTRAINT "Comparison_spaceId_claimId_fkey" FOREIGN KEY ("spaceId", "claimId") REFERENCES "Claim"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "Succession" (
    "spaceId" TEXT NOT NULL,
    "oldId" TEXT NOT NULL,
    "newId" TEXT NOT NULL,
    "rank" INTEGER NOT NULL,

    CONSTRAINT "Succession_pkey" PRIMARY KEY ("spaceId","oldId","newId")
);
CREATE INDEX "Succession_spaceId_newId_idx" ON "Succession"("spaceId", "newId");
ALTER TABLE "Succession" ADD CONSTRAINT "Succession_spaceId_newId_fkey" FOREIGN KEY ("spaceId", "newId") REFERENCES "Claim"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "Overview" (
    "spaceId" TEXT NOT NULL,
    "topicSlug" TEXT NOT NULL,
    "content" JSONB,
    "sourceIds" TEXT[],
    "due" BOOLEAN NOT NULL DEFAULT true,

    CONSTRAINT "Overview_pkey" PRIMARY KEY ("spaceId","topicSlug")
);
ALTER TABLE "Overview" ADD CONSTRAINT "Overview_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;
