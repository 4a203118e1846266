import type { IncomingMessage, ServerResponse } from "node:http";
import { AppError, isAppError } from "@/lib/base/errors";
import { log } from "@/lib/platform/log";
import { checkHealth, checkReadiness } from "@/lib/platform/monitor/readiness";
import { isShuttingDown } from "./shutdown";

type Probe = (request: IncomingMessage) => Promise<Response>;

const PROBES = new Map<string, Probe>([
  ["/api/health", checkHealth],
  ["/api/ready", async () => (isShuttingDown() ? refusal(503, "stopping", "Ibid is stopping.") : checkReadiness())],
  [
    "/api/metrics",
    async ({ headers }) => (await import("@/lib/platform/monitor/metrics")).answerScrape(headers.authorization),
  ],
]);

/** Answers health, readiness and metrics for a process that has no web app. False for any other request. */
export function serveProbes(request: IncomingMessage, response: ServerResponse): boolean {
  const probe = PROBES.get(request.url?.split("?")[0] ?? "");
  if (!probe || (request.method !== "GET" && request.method !== "HEAD")) return false;
  probe(request)
    .catch((err: unknown) => {
      if (!isAppError(err)) log().error({ err }, "a probe failed");
      const { status, code, message } = isAppError(err) ? err : new AppError("internal", "The log has the cause.");
      return refusal(status, code, message);
    })
    .then(async (reply) => response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text()));
  return true;
}

function refusal(status: number, code: string, message: string): Response {
  return Response.json({ error: { code, message } }, { status });
}
