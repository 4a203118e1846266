import { abridge, formatDay } from "@/lib/base/format";
import { parseInput } from "@/lib/base/parse-input";
import { describePlace } from "@/lib/base/places";
import type { Quote } from "@/lib/search/ask/answer";
import { AskRequest, prepareToAsk } from "@/lib/search/ask/ask";
import { NOTHING_FOUND, openCompiled, print } from "./open-compiled";

type Options = { wiki: string; asOf?: string; quoteOnly?: boolean; json?: boolean };

export async function ask(words: string[], { wiki, json, ...options }: Options): Promise<number> {
  const request = parseInput(AskRequest, { ...options, question: words.join(" "), keep: false });
  const turn = await (await prepareToAsk(await openCompiled(wiki), request))();
  const { answered, answer, citations, nearest, warnings } = turn;
  if (json) print(JSON.stringify(turn, null, 2));
  else {
    const references = citations.map((citation) => `[${citation.number}] ${describe(citation)}`);
    const near = nearest.length > 0 ? ["What comes closest:", ...nearest.map((quote) => `- ${describe(quote)}`)] : [];
    print([answer, "", ...references, ...near].join("\n").trimEnd());
    for (const warning of warnings) console.error(`warning: ${warning}`);
  }
  return answered ? 0 : NOTHING_FOUND;
}

function describe({ sourceName, date, place, speaker, excerpt }: Quote): string {
  const where = [sourceName, describePlace(place ?? undefined), formatDay(date), speaker].filter(Boolean).join(", ");
  return `${where}\n    “${abridge(excerpt, 300)}”`;
}
