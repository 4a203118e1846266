CREATE TABLE "Picture" (
    "spaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "fault" TEXT,
    "extension" TEXT NOT NULL DEFAULT '',
    "width" INTEGER NOT NULL DEFAULT 0,
    "height" INTEGER NOT NULL DEFAULT 0,
    "bytes" BYTEA,

    CONSTRAINT "Picture_pkey" PRIMARY KEY ("spaceId","id")
);
CREATE UNIQUE INDEX "Picture_spaceId_sourceId_hash_key" ON "Picture"("spaceId", "sourceId", "hash");
ALTER TABLE "Picture" ADD CONSTRAINT "Picture_spaceId_sourceId_fkey" FOREIGN KEY ("spaceId", "sourceId") REFERENCES "Source"("spaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;
