import { hashId } from "@/lib/base/ids";
import { nameKey, wordsOf } from "@/lib/base/words";
import type { EntityType } from "./candidate";

/** Equal for every spelling of a name. A person, a source's page and a subject never share one. */
export function entityId(name: string, type: EntityType): string {
  // "William" and "Williams" are two people, so a person's name is not made singular.
  if (type === "person") return hashId(type, wordsOf(name).join(" "));
  return hashId(type === "record" ? type : "subject", nameKey(name));
}
