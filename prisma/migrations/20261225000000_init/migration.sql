-- CreateEnum
CREATE TYPE "Role" AS ENUM ('owner', 'editor', 'viewer');

-- CreateEnum
CREATE TYPE "WorkKind" AS ENUM ('read', 'extract', 'resolve', 'sweep', 'compile', 'embed');

-- CreateEnum
CREATE TYPE "WorkStatus" AS ENUM ('pending', 'running', 'paused', 'done', 'failed');

-- CreateEnum
CREATE TYPE "Mode" AS ENUM ('skip', 'metadata', 'retrieval', 'graph');

-- CreateEnum
CREATE TYPE "Stage" AS ENUM ('extract', 'classify', 'write', 'index', 'done');

-- CreateEnum
CREATE TYPE "Strategy" AS ENUM ('auto', 'chunked', 'summarize');

-- CreateEnum
CREATE TYPE "NodeKind" AS ENUM ('document', 'section', 'paragraph', 'chunk');

-- CreateEnum
CREATE TYPE "ClaimStatus" AS ENUM ('standing', 'superseded', 'disputed', 'withdrawn');

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "passwordHash" TEXT,
    "isAdmin" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "readOnly" BOOLEAN NOT NULL DEFAULT false,
    "spaceId" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" TIMESTAMP(3),

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RateLimit" (
    "key" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "resetsAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "RateLimit_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Space" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "purpose" TEXT NOT NULL DEFAULT '',
    "dailyTokens" INTEGER,
    "dailyCost" DOUBLE PRECISION,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Space_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Member" (
    "spaceId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "role" "Role" NOT NULL,

    CONSTRAINT "Member_pkey" PRIMARY KEY ("spaceId","userId")
);

-- CreateTable
CREATE TABLE "OutboxEvent" (
    "spaceId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "data" JSONB NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "OutboxEvent_pkey" PRIMARY KEY ("spaceId","seq")
);

-- CreateTable
CREATE TABLE "OutboxCursor" (
    "spaceId" TEXT NOT NULL,
    "reader" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "stamp" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "OutboxCursor_pkey" PRIMARY KEY ("spaceId","reader")
);

-- CreateTable
CREATE TABLE "WorkItem" (
    "id" TEXT NOT NULL,
    "kind" "WorkKind" NOT NULL,
    "userId" TEXT NOT NULL,
    "spaceId" TEXT,
    "sourceId" TEXT,
    "targetId" TEXT NOT NULL,
    "status" "WorkStatus" NOT NULL DEFAULT 'pending',
    "reason" TEXT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "again" BOOLEAN NOT NULL DEFAULT false,
    "runAfter" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "issuedAt" TIMESTAMP(3),
    "fence" INTEGER NOT NULL DEFAULT 0,
    "holder" TEXT,
    "leasedUntil" TIMESTAMP(3),
    "updatedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "WorkItem_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WorkAttempt" (
    "workId" TEXT NOT NULL,
    "fence" INTEGER NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "endedAt" TIMESTAMP(3),
    "outcome" TEXT,
    "step" TEXT,
    "reason" TEXT,

    CONSTRAINT "WorkAttempt_pkey" PRIMARY KEY ("workId","fence")
);

-- CreateTable
CREATE TABLE "DispatchRun" (
    "id" BIGSERIAL NOT NULL,
    "functionId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "workId" TEXT NOT NULL,
    "holder" TEXT,
    "leasedUntil" TIMESTAMP(3),

    CONSTRAINT "DispatchRun_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ModelReply" (
    "spaceId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "sourceId" TEXT,
    "reply" JSONB NOT NULL,

    CONSTRAINT "ModelReply_pkey" PRIMARY KEY ("spaceId","key")
);

-- CreateTable
CREATE TABLE "ModelCall" (
    "id" BIGSERIAL NOT NULL,
    "spaceId" TEXT NOT NULL,
    "sourceId" TEXT,
    "purpose" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "inputTokens" INTEGER NOT NULL,
    "outputTokens" INTEGER NOT NULL,
    "cost" DOUBLE PRECISION NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ModelCall_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Source" (
    "spaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "documentId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "format" TEXT,
    "fingerprint" TEXT NOT NULL,
    "contentHash" TEXT,
    "parentId" TEXT,
    "copyOfId" TEXT,
    "correctsId" TEXT,
    "correction" JSONB,
    "given" JSONB NOT NULL DEFAULT '[]',
    "found" JSONB NOT NULL DEFAULT '[]',
    "inherited" JSONB NOT NULL DEFAULT '[]',
    "title" TEXT,
    "date" TEXT,
    "author" TEXT,
    "authority" INTEGER NOT NULL DEFAULT 0,
    "mode" "Mode" NOT NULL,
    "strategy" "Strategy" NOT NULL,
    "hold" TEXT,
    "stage" "Stage" NOT NULL DEFAULT 'extract',
    "refusal" TEXT,
    "reason" TEXT,
    "unread" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "warnings" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "rejected" INTEGER NOT NULL DEFAULT 0,
    "earlier" JSONB,
    "renderedHash" TEXT,
    "compiler" TEXT,
    "planId" TEXT,
    "addedById" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "withdrawnAt" TIMESTAMP(3),
    "erasedAt" TIMESTAMP(3),

    CONSTRAINT "Source_pkey" PRIMARY KEY ("spaceId","id")
);

-- CreateTable
CREATE TABLE "Original" (
    "spaceId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Original_pkey" PRIMARY KEY ("spaceId","sourceId","hash")
);

-- CreateTable
CREATE TABLE "WebPage" (
    "spaceId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "charset" TEXT,
    "etag" TEXT,
    "lastModified" TEXT,
    "due" BOOLEAN NOT NULL DEFAULT true,
    "checkedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "problem" TEXT,

    CONSTRAINT "WebPage_pkey" PRIMARY KEY ("spaceId","sourceId")
);

-- CreateTable
CREATE TABLE "SourceStep" (
    "id" BIGSERIAL NOT NULL,
    "spaceId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "stage" TEXT NOT NULL,
    "detail" TEXT,
    "at" TIMESTAMP(3) NOT NULL DEFAULT clock_timestamp(),

    CONSTRAINT "SourceStep_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Reservation" (
    "spaceId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "tokens" INTEGER NOT NULL,
    "cost" DOUBLE PRECISION NOT NULL,
    "since" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Reservation_pkey" PRIMARY KEY ("spaceId","sourceId")
);

-- CreateTable
CREATE TABLE "Document" (
    "spaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "revisionId" TEXT NOT NULL,

    CONSTRAINT "Document_pkey" PRIMARY KEY ("spaceId","id")
);

-- CreateTable
CREATE TABLE "Revision" (
    "spaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "documentId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "places" JSONB NOT NULL,
    "measure" JSONB NOT NULL,
    "people" TEXT[],
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("spaceId","id")
);

-- CreateTable
CREATE TABLE "Node" (
    "spaceId" TEXT NOT NULL,
    "revisionId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "parent" INTEGER,
    "kind" "NodeKind" NOT NULL,
    "start" INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    "place" JSONB,
    "content" JSONB,
    "text" TEXT,

    CONSTRAINT "Node_pkey" PRIMARY KEY ("spaceId","revisionId","position")
);

-- CreateTable
CREATE TABLE "Plan" (
    "spaceId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "revisionId" TEXT NOT NULL,
    "compiler" TEXT NOT NULL,
    "recipe" TEXT NOT NULL,
    "strategy" "Strategy" NOT NULL,
    "inputTokens" INTEGER NOT NULL,
    "outputTokens" INTEGER NOT NULL,
    "cost" DOUBLE PRECISION NOT NULL,
    "started" BOOLEAN NOT NULL,

    CONSTRAINT "Plan_pkey" PRIMARY KEY ("spaceId","sourceId")
);

-- CreateTable
CREATE TABLE "Extraction" (
    "spaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "parts" JSONB NOT NULL,
    "rejected" JSONB,
    "committed" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Extraction_pkey" PRIMARY KEY ("spaceId","id")
);

-- CreateTable
CREATE TABLE "Proposal" (
    "spaceId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "candidates" JSONB NOT NULL,

    CONSTRAINT "Proposal_pkey" PRIMARY KEY ("spaceId","key","sourceId")
);

-- CreateTable
CREATE TABLE "Mention" (
    "spaceId" TEXT NOT NULL,
    "entityId" TEXT NOT NULL,
    "planId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "aliases" TEXT[],
    "keywords" TEXT[],

    CONSTRAINT "Mention_pkey" PRIMARY KEY ("spaceId","entityId","planId","name","type")
);

-- CreateTable
CREATE TABLE "Handle" (
    "spaceId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "claimId" TEXT NOT NULL,
    "reaches" BOOLEAN NOT NULL,

    CONSTRAINT "Handle_pkey" PRIMARY KEY ("spaceId","key","claimId","reaches")
);

-- CreateTable
CREATE TABLE "Claim" (
    "spaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "subjectId" TEXT NOT NULL,
    "predicate" TEXT,
    "objectId" TEXT,
    "slot" TEXT,
    "own" JSONB,
    "learntAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Claim_pkey" PRIMARY KEY ("spaceId","id")
);

-- CreateTable
CREATE TABLE "Evidence" (
    "spaceId" TEXT NOT NULL,
    "claimId" TEXT NOT NULL,
    "planId" TEXT NOT NULL,
    "revisionId" TEXT NOT NULL,
    "start" INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    "sourceId" TEXT NOT NULL,
    "quote" TEXT NOT NULL,
    "date" TEXT,
    "wording" JSONB NOT NULL,
    "subjectIds" TEXT[],
    "weights" INTEGER[],
    "personIds" TEXT[],
    "own" JSONB,

    CONSTRAINT "Evidence_pkey" PRIMARY KEY ("spaceId","claimId","planId","start")
);

-- CreateTable
CREATE TABLE "Entity" (
    "spaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "aliases" TEXT[],
    "keywords" TEXT[],
    "sources" INTEGER NOT NULL,
    "blocks" TEXT[],
    "headId" TEXT NOT NULL,

    CONSTRAINT "Entity_pkey" PRIMARY KEY ("spaceId","id")
);

-- CreateTable
CREATE TABLE "Match" (
    "spaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "fromId" TEXT NOT NULL,
    "intoId" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Match_pkey" PRIMARY KEY ("spaceId","id")
);

-- CreateTable
CREATE TABLE "Predicate" (
    "spaceId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "holdsOne" BOOLEAN,
    "policy" TEXT,
    "sameAs" TEXT,
    "swept" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Predicate_pkey" PRIMARY KEY ("spaceId","name")
);

-- CreateTable
CREATE TABLE "Standing" (
    "spaceId" TEXT NOT NULL,
    "claimId" TEXT NOT NULL,
    "slot" TEXT,
    "status" "ClaimStatus" NOT NULL,
    "validFrom" TEXT,
    "validTo" TEXT,
    "spells" JSONB NOT NULL,
    "supersededBy" TEXT,
    "amendedBy" TEXT,
    "sameAs" TEXT,
    "progress" TEXT,
    "overruled" BOOLEAN NOT NULL,

    CONSTRAINT "Standing_pkey" PRIMARY KEY ("spaceId","claimId")
);

-- CreateTable
CREATE TABLE "Ruling" (
    "spaceId" TEXT NOT NULL,
    "slot" TEXT NOT NULL,
    "disputeId" TEXT NOT NULL,
    "claimIds" TEXT[],
    "by" TEXT,
    "reason" TEXT NOT NULL,
    "rank" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Ruling_pkey" PRIMARY KEY ("spaceId","slot")
);

-- CreateTable
CREATE TABLE "Verdict" (
    "spaceId" TEXT NOT NULL,
    "disputeId" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "winnerId" TEXT,
    "reason" TEXT NOT NULL,
    "sourceIds" TEXT[],
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Verdict_pkey" PRIMARY KEY ("spaceId","disputeId","by")
);

-- CreateTable
CREATE TABLE "Article" (
    "spaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "topicHint" TEXT,
    "topic" TEXT,
    "topicSlug" TEXT,
    "renamed" BOOLEAN NOT NULL DEFAULT false,
    "givenTopic" TEXT,
    "parentId" TEXT,
    "summary" TEXT NOT NULL DEFAULT '',
    "keywords" TEXT[],
    "words" TEXT[],
    "linkedAs" TEXT,
    "version" INTEGER NOT NULL DEFAULT 0,
    "published" BOOLEAN NOT NULL DEFAULT false,
    "movedToId" TEXT,
    "due" TEXT,

    CONSTRAINT "Article_pkey" PRIMARY KEY ("spaceId","id")
);

-- CreateTable
CREATE TABLE "ArticleVersion" (
    "spaceId" TEXT NOT NULL,
    "articleId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "content" JSONB NOT NULL,
    "sourceIds" TEXT[],
    "author" TEXT,
    "change" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ArticleVersion_pkey" PRIMARY KEY ("spaceId","articleId","version")
);

-- CreateTable
CREATE TABLE "SubjectWeight" (
    "spaceId" TEXT NOT NULL,
    "subjectId" TEXT NOT NULL,
    "weight" INTEGER NOT NULL,
    "sources" INTEGER NOT NULL,
    "echoes" INTEGER NOT NULL,
    "declared" BOOLEAN NOT NULL,

    CONSTRAINT "SubjectWeight_pkey" PRIMARY KEY ("spaceId","subjectId")
);

-- CreateTable
CREATE TABLE "Edit" (
    "spaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "articleId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "part" TEXT NOT NULL,
    "text" TEXT,
    "content" JSONB,
    "claimIds" TEXT[],
    "author" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT clock_timestamp(),
    "updatedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Edit_pkey" PRIMARY KEY ("spaceId","id")
);

-- CreateTable
CREATE TABLE "SubjectHome" (
    "spaceId" TEXT NOT NULL,
    "subjectId" TEXT NOT NULL,
    "articleId" TEXT NOT NULL,

    CONSTRAINT "SubjectHome_pkey" PRIMARY KEY ("spaceId","subjectId")
);

-- CreateTable
CREATE TABLE "Placement" (
    "spaceId" TEXT NOT NULL,
    "claimId" TEXT NOT NULL,
    "articleId" TEXT NOT NULL,
    "stale" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Placement_pkey" PRIMARY KEY ("spaceId","claimId")
);

-- CreateTable
CREATE TABLE "Link" (
    "spaceId" TEXT NOT NULL,
    "fromId" TEXT NOT NULL,
    "toId" TEXT NOT NULL,
    "sentence" TEXT NOT NULL,

    CONSTRAINT "Link_pkey" PRIMARY KEY ("spaceId","fromId","toId")
);

-- CreateTable
CREATE TABLE "Share" (
    "spaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "articleId" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "createdById" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Share_pkey" PRIMARY KEY ("spaceId","id")
);

-- CreateTable
CREATE TABLE "Turn" (
    "spaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "conversationId" TEXT NOT NULL,
    "question" TEXT NOT NULL,
    "answer" JSONB NOT NULL,
    "focus" JSONB NOT NULL,
    "stamp" TEXT NOT NULL,
    "sourceIds" TEXT[],
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Turn_pkey" PRIMARY KEY ("spaceId","id")
);

-- CreateTable
CREATE TABLE "SearchEntry" (
    "id" SERIAL NOT NULL,
    "spaceId" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "start" INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "sourceIds" TEXT[],
    "stamp" TEXT NOT NULL,
    "length" INTEGER NOT NULL,
    "terms" INTEGER[],
    "counts" SMALLINT[],

    CONSTRAINT "SearchEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SearchTerm" (
    "spaceId" TEXT NOT NULL,
    "term" INTEGER NOT NULL,
    "entries" INTEGER NOT NULL,

    CONSTRAINT "SearchTerm_pkey" PRIMARY KEY ("spaceId","term")
);

-- CreateTable
CREATE TABLE "Embedding" (
    "id" SERIAL NOT NULL,
    "spaceId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "vector" REAL[],

    CONSTRAINT "Embedding_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_hash_key" ON "ApiToken"("hash");

-- CreateIndex
CREATE INDEX "ApiToken_userId_idx" ON "ApiToken"("userId");

-- CreateIndex
CREATE INDEX "RateLimit_resetsAt_idx" ON "RateLimit"("resetsAt");

-- CreateIndex
CREATE INDEX "Space_ownerId_idx" ON "Space"("ownerId");

-- CreateIndex
CREATE INDEX "Member_userId_idx" ON "Member"("userId");

-- CreateIndex
CREATE INDEX "WorkItem_status_userId_idx" ON "WorkItem"("status", "userId");

-- CreateIndex
CREATE INDEX "WorkItem_userId_kind_updatedAt_idx" ON "WorkItem"("userId", "kind", "updatedAt");

-- CreateIndex
CREATE INDEX "WorkItem_spaceId_sourceId_idx" ON "WorkItem"("spaceId", "sourceId");

-- CreateIndex
CREATE INDEX "DispatchRun_holder_idx" ON "DispatchRun"("holder");

-- CreateIndex
CREATE INDEX "DispatchRun_functionId_userId_id_idx" ON "DispatchRun"("functionId", "userId", "id");

-- CreateIndex
CREATE INDEX "ModelCall_spaceId_createdAt_idx" ON "ModelCall"("spaceId", "createdAt");

-- CreateIndex
CREATE INDEX "ModelCall_spaceId_sourceId_idx" ON "ModelCall"("spaceId", "sourceId");

-- CreateIndex
CREATE INDEX "Source_spaceId_fingerprint_idx" ON "Source"("spaceId", "fingerprint");

-- CreateIndex
CREATE INDEX "Source_spaceId_contentHash_idx" ON "Source"("spaceId", "contentHash");

-- CreateIndex
CREATE INDEX "Source_spaceId_parentId_idx" ON "Source"("spaceId", "parentId");

-- CreateIndex
CREATE INDEX "Source_spaceId_copyOfId_idx" ON "Source"("spaceId", "copyOfId");

-- CreateIndex
CREATE INDEX "Source_spaceId_stage_idx" ON "Source"("spaceId", "stage");

-- CreateIndex
CREATE INDEX "Source_spaceId_correctsId_idx" ON "Source"("spaceId", "correctsId");

-- CreateIndex
CREATE INDEX "Source_hold_idx" ON "Source"("hold");

-- CreateIndex
CREATE INDEX "WebPage_checkedAt_idx" ON "WebPage"("checkedAt");

-- CreateIndex
CREATE INDEX "SourceStep_spaceId_sourceId_idx" ON "SourceStep"("spaceId", "sourceId");

-- CreateIndex
CREATE UNIQUE INDEX "Document_spaceId_sourceId_key" ON "Document"("spaceId", "sourceId");

-- CreateIndex
CREATE INDEX "Revision_spaceId_documentId_idx" ON "Revision"("spaceId", "documentId");

-- CreateIndex
CREATE INDEX "Extraction_spaceId_sourceId_idx" ON "Extraction"("spaceId", "sourceId");

-- CreateIndex
CREATE INDEX "Proposal_spaceId_sourceId_idx" ON "Proposal"("spaceId", "sourceId");

-- CreateIndex
CREATE INDEX "Mention_spaceId_sourceId_idx" ON "Mention"("spaceId", "sourceId");

-- CreateIndex
CREATE INDEX "Claim_spaceId_slot_idx" ON "Claim"("spaceId", "slot");

-- CreateIndex
CREATE INDEX "Claim_spaceId_subjectId_idx" ON "Claim"("spaceId", "subjectId");

-- CreateIndex
CREATE INDEX "Claim_spaceId_objectId_idx" ON "Claim"("spaceId", "objectId");

-- CreateIndex
CREATE INDEX "Claim_spaceId_predicate_idx" ON "Claim"("spaceId", "predicate");

-- CreateIndex
CREATE INDEX "Evidence_spaceId_revisionId_idx" ON "Evidence"("spaceId", "revisionId");

-- CreateIndex
CREATE INDEX "Evidence_spaceId_sourceId_idx" ON "Evidence"("spaceId", "sourceId");

-- CreateIndex
CREATE INDEX "Evidence_subjectIds_idx" ON "Evidence" USING GIN ("subjectIds");

-- CreateIndex
CREATE INDEX "Evidence_personIds_idx" ON "Evidence" USING GIN ("personIds");

-- CreateIndex
CREATE INDEX "Entity_spaceId_headId_idx" ON "Entity"("spaceId", "headId");

-- CreateIndex
CREATE INDEX "Entity_blocks_idx" ON "Entity" USING GIN ("blocks");

-- CreateIndex
CREATE INDEX "Match_spaceId_fromId_idx" ON "Match"("spaceId", "fromId");

-- CreateIndex
CREATE INDEX "Match_spaceId_intoId_idx" ON "Match"("spaceId", "intoId");

-- CreateIndex
CREATE INDEX "Match_state_spaceId_idx" ON "Match"("state", "spaceId");

-- CreateIndex
CREATE INDEX "Standing_spaceId_supersededBy_idx" ON "Standing"("spaceId", "supersededBy");

-- CreateIndex
CREATE INDEX "Standing_spaceId_amendedBy_idx" ON "Standing"("spaceId", "amendedBy");

-- CreateIndex
CREATE INDEX "Standing_spaceId_sameAs_idx" ON "Standing"("spaceId", "sameAs");

-- CreateIndex
CREATE INDEX "Ruling_spaceId_disputeId_idx" ON "Ruling"("spaceId", "disputeId");

-- CreateIndex
CREATE INDEX "Article_spaceId_parentId_idx" ON "Article"("spaceId", "parentId");

-- CreateIndex
CREATE INDEX "Article_spaceId_movedToId_idx" ON "Article"("spaceId", "movedToId");

-- CreateIndex
CREATE INDEX "Article_spaceId_due_idx" ON "Article"("spaceId", "due");

-- CreateIndex
CREATE INDEX "Article_spaceId_topicSlug_idx" ON "Article"("spaceId", "topicSlug");

-- CreateIndex
CREATE INDEX "Article_words_idx" ON "Article" USING GIN ("words");

-- CreateIndex
CREATE UNIQUE INDEX "Article_spaceId_slug_key" ON "Article"("spaceId", "slug");

-- CreateIndex
CREATE INDEX "ArticleVersion_sourceIds_idx" ON "ArticleVersion" USING GIN ("sourceIds");

-- CreateIndex
CREATE INDEX "Edit_spaceId_articleId_idx" ON "Edit"("spaceId", "articleId");

-- CreateIndex
CREATE INDEX "Edit_spaceId_kind_idx" ON "Edit"("spaceId", "kind");

-- CreateIndex
CREATE INDEX "SubjectHome_spaceId_articleId_idx" ON "SubjectHome"("spaceId", "articleId");

-- CreateIndex
CREATE INDEX "Placement_spaceId_articleId_idx" ON "Placement"("spaceId", "articleId");

-- CreateIndex
CREATE INDEX "Placement_spaceId_stale_idx" ON "Placement"("spaceId", "stale");

-- CreateIndex
CREATE INDEX "Link_spaceId_toId_idx" ON "Link"("spaceId", "toId");

-- CreateIndex
CREATE UNIQUE INDEX "Share_token_key" ON "Share"("token");

-- CreateIndex
CREATE INDEX "Share_spaceId_articleId_idx" ON "Share"("spaceId", "articleId");

-- CreateIndex
CREATE INDEX "Turn_spaceId_userId_conversationId_idx" ON "Turn"("spaceId", "userId", "conversationId");

-- CreateIndex
CREATE INDEX "Turn_sourceIds_idx" ON "Turn" USING GIN ("sourceIds");

-- CreateIndex
CREATE INDEX "SearchEntry_spaceId_type_ownerId_idx" ON "SearchEntry"("spaceId", "type", "ownerId");

-- CreateIndex
CREATE INDEX "SearchEntry_terms_idx" ON "SearchEntry" USING GIN ("terms");

-- CreateIndex
CREATE INDEX "Embedding_spaceId_model_id_idx" ON "Embedding"("spaceId", "model", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Embedding_spaceId_sourceId_hash_key" ON "Embedding"("spaceId", "sourceId", "hash");

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiToken" ADD CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Space" ADD CONSTRAINT "Space_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Member" ADD CONSTRAINT "Member_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Member" ADD CONSTRAINT "Member_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "OutboxEvent" ADD CONSTRAINT "OutboxEvent_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "OutboxCursor" ADD CONSTRAINT "OutboxCursor_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WorkAttempt" ADD CONSTRAINT "WorkAttempt_workId_fkey" FOREIGN KEY ("workId") REFERENCES "WorkItem"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelReply" ADD CONSTRAINT "ModelReply_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelCall" ADD CONSTRAINT "ModelCall_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Original" ADD CONSTRAINT "Original_spaceId_sourceId_fkey" FOREIGN KEY ("spaceId", "sourceId") REFERENCES "Source"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WebPage" ADD CONSTRAINT "WebPage_spaceId_sourceId_fkey" FOREIGN KEY ("spaceId", "sourceId") REFERENCES "Source"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SourceStep" ADD CONSTRAINT "SourceStep_spaceId_sourceId_fkey" FOREIGN KEY ("spaceId", "sourceId") REFERENCES "Source"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reservation" ADD CONSTRAINT "Reservation_spaceId_sourceId_fkey" FOREIGN KEY ("spaceId", "sourceId") REFERENCES "Source"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Document" ADD CONSTRAINT "Document_spaceId_sourceId_fkey" FOREIGN KEY ("spaceId", "sourceId") REFERENCES "Source"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_spaceId_documentId_fkey" FOREIGN KEY ("spaceId", "documentId") REFERENCES "Document"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Node" ADD CONSTRAINT "Node_spaceId_revisionId_fkey" FOREIGN KEY ("spaceId", "revisionId") REFERENCES "Revision"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Plan" ADD CONSTRAINT "Plan_spaceId_sourceId_fkey" FOREIGN KEY ("spaceId", "sourceId") REFERENCES "Source"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Extraction" ADD CONSTRAINT "Extraction_spaceId_sourceId_fkey" FOREIGN KEY ("spaceId", "sourceId") REFERENCES "Plan"("spaceId", "sourceId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Proposal" ADD CONSTRAINT "Proposal_spaceId_sourceId_fkey" FOREIGN KEY ("spaceId", "sourceId") REFERENCES "Source"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Mention" ADD CONSTRAINT "Mention_spaceId_sourceId_fkey" FOREIGN KEY ("spaceId", "sourceId") REFERENCES "Source"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Handle" ADD CONSTRAINT "Handle_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Claim" ADD CONSTRAINT "Claim_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Evidence" ADD CONSTRAINT "Evidence_spaceId_claimId_fkey" FOREIGN KEY ("spaceId", "claimId") REFERENCES "Claim"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Evidence" ADD CONSTRAINT "Evidence_spaceId_revisionId_fkey" FOREIGN KEY ("spaceId", "revisionId") REFERENCES "Revision"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Entity" ADD CONSTRAINT "Entity_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Match" ADD CONSTRAINT "Match_spaceId_fromId_fkey" FOREIGN KEY ("spaceId", "fromId") REFERENCES "Entity"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Match" ADD CONSTRAINT "Match_spaceId_intoId_fkey" FOREIGN KEY ("spaceId", "intoId") REFERENCES "Entity"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Predicate" ADD CONSTRAINT "Predicate_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Standing" ADD CONSTRAINT "Standing_spaceId_claimId_fkey" FOREIGN KEY ("spaceId", "claimId") REFERENCES "Claim"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ruling" ADD CONSTRAINT "Ruling_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Verdict" ADD CONSTRAINT "Verdict_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Article" ADD CONSTRAINT "Article_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ArticleVersion" ADD CONSTRAINT "ArticleVersion_spaceId_articleId_fkey" FOREIGN KEY ("spaceId", "articleId") REFERENCES "Article"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SubjectWeight" ADD CONSTRAINT "SubjectWeight_spaceId_subjectId_fkey" FOREIGN KEY ("spaceId", "subjectId") REFERENCES "Entity"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Edit" ADD CONSTRAINT "Edit_spaceId_articleId_fkey" FOREIGN KEY ("spaceId", "articleId") REFERENCES "Article"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SubjectHome" ADD CONSTRAINT "SubjectHome_spaceId_articleId_fkey" FOREIGN KEY ("spaceId", "articleId") REFERENCES "Article"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Placement" ADD CONSTRAINT "Placement_spaceId_claimId_fkey" FOREIGN KEY ("spaceId", "claimId") REFERENCES "Claim"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Placement" ADD CONSTRAINT "Placement_spaceId_articleId_fkey" FOREIGN KEY ("spaceId", "articleId") REFERENCES "Article"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Link" ADD CONSTRAINT "Link_spaceId_fromId_fkey" FOREIGN KEY ("spaceId", "fromId") REFERENCES "Article"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Link" ADD CONSTRAINT "Link_spaceId_toId_fkey" FOREIGN KEY ("spaceId", "toId") REFERENCES "Article"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Share" ADD CONSTRAINT "Share_spaceId_articleId_fkey" FOREIGN KEY ("spaceId", "articleId") REFERENCES "Article"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Turn" ADD CONSTRAINT "Turn_spaceId_userId_fkey" FOREIGN KEY ("spaceId", "userId") REFERENCES "Member"("spaceId", "userId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SearchEntry" ADD CONSTRAINT "SearchEntry_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SearchTerm" ADD CONSTRAINT "SearchTerm_spaceId_fkey" FOREIGN KEY ("spaceId") REFERENCES "Space"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Embedding" ADD CONSTRAINT "Embedding_spaceId_sourceId_fkey" FOREIGN KEY ("spaceId", "sourceId") REFERENCES "Source"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

