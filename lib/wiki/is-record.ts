import { Prisma } from "@/lib/platform/db";

/** Holds of an article `a` that is the page of one source or of a series of meetings, or a part of one. */
export const IS_RECORD: Prisma.Sql = Prisma.sql`EXISTS (
  SELECT 1 FROM "SubjectHome" h JOIN "Entity" n ON n."spaceId" = h."spaceId" AND n.id = h."subjectId"
  WHERE h."spaceId" = a."spaceId" AND h."articleId" = coalesce(a."parentId", a.id) AND n.type = 'record')`;
