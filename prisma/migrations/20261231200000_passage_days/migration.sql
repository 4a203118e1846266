ALTER TABLE "SearchEntry" ADD COLUMN "day" TEXT;

CREATE INDEX "SearchEntry_spaceId_day_idx" ON "SearchEntry"("spaceId", "day");
