-- For lib/documents/pictures/find-pictures.ts, which must spell these expressions alike. Prisma's schema cannot state them.
CREATE INDEX "Source_picture_key_idx" ON "Source"(
    "spaceId", left(lower(regexp_replace(normalize("name"), '^.*/|[^A-HJ-Za-hj-z0-9]', '', 'g') COLLATE "C"), 100)
) WHERE "format" = 'picture' OR "format" IS NULL;
CREATE INDEX "Source_note_folder_idx" ON "Source"("spaceId", md5(regexp_replace("name", '[^/]*$', '')))
    WHERE "format" IN ('markdown', 'html');
