import { eventStream } from "@/app/api/_http/event-stream";
import { readJson } from "@/app/api/_http/read-body";
import { Turn } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { parseInput } from "@/lib/base/parse-input";
import { AskRequest, prepareToAsk } from "@/lib/search/ask/ask";

export const POST = spaceRoute(
  "read",
  { summary: "Ask a question", limit: "ask", body: AskRequest, reply: Turn, media: "text/event-stream" },
  async ({ grant, request, renewGrant }) => {
    const ask = await prepareToAsk(grant, parseInput(AskRequest, await readJson(request)));
    // A model takes its time, and whoever loses access meanwhile gets no more.
    const allowed = <T>(result: T): Promise<T> => renewGrant().then(() => result);
    if (!request.headers.get("accept")?.includes("text/event-stream")) {
      return Response.json(await ask({ stop: request.signal }).then(allowed));
    }
    return eventStream(request, async (send, stop) => {
      const turn = await ask({
        stop,
        listen: async (part, citations) => send("part", await allowed({ part, citations })),
      });
      send("answer", await allowed(turn));
    });
  },
);
