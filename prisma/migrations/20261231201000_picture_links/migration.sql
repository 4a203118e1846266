CREATE TABLE "PictureLink" (
    "id" BIGSERIAL NOT NULL,
    "spaceId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "address" TEXT NOT NULL,

    CONSTRAINT "PictureLink_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "PictureLink_spaceId_sourceId_idx" ON "PictureLink"("spaceId", "sourceId");
CREATE INDEX "PictureLink_spaceId_key_idx" ON "PictureLink"("spaceId", "key");
ALTER TABLE "PictureLink" ADD CONSTRAINT "PictureLink_spaceId_sourceId_fkey" FOREIGN KEY ("spaceId", "sourceId") REFERENCES "Source"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Picture" ADD COLUMN "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;
