import { formatDay } from "@/lib/base/format";
import type { MeantDay, Wording } from "./wording";

type Worded = Pick<Wording, "text" | "dates" | "due">;

/** A due date is shown as such. */
function listGlosses({ dates = [], due }: Worded): [words: string, meaning: string][] {
  return dates.flatMap(({ words, day, unit, isKept }) =>
    day && day !== due && isKept ? [[words, describe(day, unit)]] : [],
  );
}

function describe(day: string, unit: MeantDay["unit"]): string {
  const whole = formatDay(day);
  if (unit === "week") return `week of ${whole}`;
  return unit === "year" ? day.slice(0, 4) : unit === "month" ? whole.replace(/^\d+ /, "") : whole;
}

/** A claim's words with what its relative dates meant: "The review is tomorrow (6 March 2024)." */
export function glossDays(wording: Worded): string {
  return listGlosses(wording).reduce(
    (text, [words, meaning]) => text.replace(words, () => `${words} (${meaning})`),
    wording.text,
  );
}

/** The same as a note, for a passage that is shown as it was written: "“tomorrow”: 6 March 2024". */
export function noteDays(wording: Worded): string | undefined {
  const glosses = listGlosses({ ...wording, due: undefined });
  return glosses.map(([words, meaning]) => `“${words}”: ${meaning}`).join(" · ") || undefined;
}
