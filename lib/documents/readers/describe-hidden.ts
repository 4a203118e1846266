import { countOf } from "@/lib/base/format";

/** Names what a file hides, and never quotes it: "2 hidden rows in sheet “Rates” were left out." Empty for none. */
export function describeHidden(count: number, thing: string, where = ""): string[] {
  if (count === 0) return [];
  return [`${countOf(count, `hidden ${thing}`)}${where && ` ${where}`} ${count === 1 ? "was" : "were"} left out.`];
}
