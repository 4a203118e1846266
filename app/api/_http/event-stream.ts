import { explain } from "./explain";

const HEARTBEAT_MS = 15_000;

type Send = (event: string, data: object) => void;

/** Named server-sent events, for as long as `work` runs. Its failure is the event `error`. */
export function eventStream(request: Request, work: (send: Send, stop: AbortSignal) => Promise<void>): Response {
  const closed = new AbortController();
  const stop = AbortSignal.any([request.signal, closed.signal]);
  const stream = new ReadableStream<Uint8Array>({
    start(controller) {
      const write = (message: string): unknown => stop.aborted || controller.enqueue(Buffer.from(`${message}\n\n`));
      const send: Send = (event, data) => write(`event: ${event}\ndata: ${JSON.stringify(data)}`);
      write(": working");
      const heartbeat = setInterval(() => write(": working"), HEARTBEAT_MS);
      work(send, stop)
        .catch(async (error: unknown) => {
          if (stop.aborted) return;
          const { code, message } = await explain(error);
          send("error", { error: { code, message } });
        })
        .finally(() => {
          clearInterval(heartbeat);
          if (!closed.signal.aborted) controller.close();
        });
    },
    cancel: () => closed.abort(),
  });
  return new Response(stream, { headers: EVENT_HEADERS });
}

/** Without no-transform the stream would be compressed, and so held back. */
export const EVENT_HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};
