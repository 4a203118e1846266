-- DropIndex
DROP INDEX "WorkItem_status_userId_idx";

-- DropIndex
DROP INDEX "WorkItem_userId_kind_updatedAt_idx";

-- AlterTable
ALTER TABLE "WorkItem" ADD COLUMN     "abandons" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "hurried" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "parts" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "rank" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;

-- CreateTable
CREATE TABLE "ArchivedWork" (
    "id" TEXT NOT NULL,
    "kind" "WorkKind" NOT NULL,
    "userId" TEXT NOT NULL,
    "spaceId" TEXT NOT NULL,
    "sourceId" TEXT,
    "fence" INTEGER NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "ArchivedWork_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ArchivedAttempt" (
    "workId" TEXT NOT NULL,
    "fence" INTEGER NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "endedAt" TIMESTAMP(3) NOT NULL,
    "outcome" TEXT NOT NULL,
    "step" TEXT,
    "reason" TEXT,

    CONSTRAINT "ArchivedAttempt_pkey" PRIMARY KEY ("workId","fence")
);

-- CreateTable
CREATE TABLE "Breaker" (
    "id" TEXT NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "reason" TEXT,
    "retryAt" TIMESTAMP(3),
    "holder" TEXT,
    "leasedUntil" TIMESTAMP(3),

    CONSTRAINT "Breaker_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "ArchivedWork_spaceId_sourceId_idx" ON "ArchivedWork"("spaceId", "sourceId");

-- CreateIndex
CREATE INDEX "ArchivedWork_userId_idx" ON "ArchivedWork"("userId");

-- CreateIndex
CREATE INDEX "WorkItem_status_userId_kind_rank_idx" ON "WorkItem"("status", "userId", "kind", "rank");

-- CreateIndex
CREATE INDEX "WorkItem_issuedAt_idx" ON "WorkItem"("issuedAt");
