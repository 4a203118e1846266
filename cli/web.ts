// The web process, which `ibid serve` starts.
import { createServer, type IncomingMessage } from "node:http";
import next from "next";
import { messageOf } from "@/lib/base/errors";
import { CLIENT_ADDRESS_HEADER, PATH_HEADER } from "@/lib/base/headers";
import { packagePath, settings } from "@/lib/platform/settings";
import { drain, isStopping } from "@/lib/platform/work/drain";
import { closeServer } from "./close-server";
import { setContentPolicy } from "./content-policy";
import { listen } from "./ports";

// The launcher decides when this ends; if it is killed, the channel closes and the port is freed.
process.on("disconnect", () => process.exit());
for (const signal of ["SIGINT", "SIGHUP"]) process.on(signal, () => {});

const NUL_REFUSAL = JSON.stringify({
  error: { code: "invalid_request", message: "The address holds a NUL character." },
});

function addressOf({ headers, socket }: IncomingMessage): string {
  const forwarded =
    settings().IBID_TRUST_PROXY === "true" &&
    String(headers["x-forwarded-for"] ?? "")
      .split(",")
      .at(-1)
      ?.trim();
  return forwarded || (socket.remoteAddress ?? "unknown");
}

try {
  const { HOST: hostname, PORT: port } = settings();
  const app = next({ dir: packagePath(), hostname, port });
  await app.prepare();
  const handle = app.getRequestHandler();
  const server = createServer((request, response) => {
    // Always overwritten, so a visitor cannot choose the address that rate limits count against.
    request.headers[CLIENT_ADDRESS_HEADER] = addressOf(request);
    // Without the mark that Next puts on a page fetched by its router.
    request.headers[PATH_HEADER] = request.url?.replace(/[?&]_rsc=[^&]*$/, "");
    setContentPolicy(request, response);
    // No id, slug or query can hold NUL, and Postgres would reject the statement that carried it.
    if (request.url?.includes("%00")) response.writeHead(400, { "content-type": "application/json" }).end(NUL_REFUSAL);
    else handle(request, response);
  });
  await listen(server);
  process.on("SIGTERM", () => isStopping() || drain(() => closeServer(server)).finally(() => process.exit()));
  process.send?.("ready");
} catch (error) {
  process.send?.(messageOf(error));
}
