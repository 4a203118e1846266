import { countOf } from "@/lib/base/format";

/** A warning and not an unread part, or every letterhead would make its file partly read. */
export function describePictures(count: number): string[] {
  return count > 0 ? [`The file has ${countOf(count, "picture")}. Text inside pictures is not read.`] : [];
}
