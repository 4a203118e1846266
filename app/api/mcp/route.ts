import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { publicOrigin } from "@/app/_auth/public-origin";
import { AppError } from "@/lib/base/errors";
import { maxFileBytes } from "@/lib/sources/upload";
import { readJson } from "../_http/read-body";
import { userRoute } from "../_http/route";
import { createServer } from "./server";

/** A server for each request and no sessions, so any web process can answer and a revoked token stops at once. */
export const POST = userRoute({ summary: "Model Context Protocol" }, async ({ request, identify }) => {
  // Never a cookie, which a page that the user merely visits could send.
  if (!/^Bearer +\S+$/i.test(request.headers.get("authorization") ?? "")) {
    throw new AppError("unauthenticated", "Send an API token as “Authorization: Bearer TOKEN”.");
  }
  const server = createServer(await identify(), publicOrigin(request.headers), request.signal);
  const parsedBody = await readJson(request, 2 * maxFileBytes());
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  return transport.handleRequest(request, { parsedBody }).finally(() => server.close());
});
