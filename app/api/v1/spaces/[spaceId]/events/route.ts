import { z } from "zod";
import { EVENT_HEADERS } from "@/app/api/_http/event-stream";
import { spaceRoute } from "@/app/api/_http/route";
import { parseInput } from "@/lib/base/parse-input";
import { log } from "@/lib/platform/log";
import { inHand } from "@/lib/platform/work/drain";
import { type ProgressUpdate, watchProgress } from "@/lib/sources/watch-progress";

const Start = z.object({ after: z.coerce.number().int().min(0).default(0) });

export const GET = spaceRoute(
  "read",
  { summary: "Follow progress; honours Last-Event-ID", query: Start, media: "text/event-stream" },
  async ({ request, query, renewGrant }) => {
    const { after } = parseInput(Start, { after: request.headers.get("last-event-id") ?? query.after });
    const closed = new AbortController();
    // At shutdown the stream ends, and the browser takes it up from another process.
    const { stopping } = inHand();
    const ended = new AbortController();
    const stop = ended.signal;
    for (const signal of [request.signal, closed.signal, stopping.signal]) {
      if (signal.aborted) ended.abort();
      signal.addEventListener("abort", () => ended.abort(), { signal: stop });
    }
    const stream = new ReadableStream<Uint8Array>({
      start(controller) {
        const send = (update: ProgressUpdate | null): void => {
          const message = update ? `id: ${update.id}\ndata: ${JSON.stringify(update)}` : ": still here";
          if (!stop.aborted) controller.enqueue(Buffer.from(`${message}\n\n`));
        };
        watchProgress({ authorize: renewGrant, after, stop, send })
          .catch((err: unknown) => log().info({ err }, "a progress stream ended"))
          .finally(() => {
            ended.abort();
            if (!closed.signal.aborted) controller.close();
          });
      },
      cancel: () => closed.abort(),
    });
    return new Response(stream, { headers: EVENT_HEADERS });
  },
);
