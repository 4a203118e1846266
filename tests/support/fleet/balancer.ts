import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { buffer } from "node:stream/consumers";

/** A round-robin load balancer on loopback, which passes over a port that refuses the connection. */
export async function startBalancer(ports: string[]) {
  let turn = 0;
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => null);
    const { method, url: path, headers } = request;
    const attempt = (first: number, tried: number) =>
      forward({ host: "127.0.0.1", port: ports[(first + tried) % ports.length], method, path, headers, agent: false })
        .on("response", (reply) =>
          reply.on("error", () => response.destroy()).pipe(response.writeHead(reply.statusCode, reply.headers)),
        )
        .on("error", ({ code }) => {
          if (code === "ECONNREFUSED" && tried + 1 < ports.length) attempt(first, tried + 1);
          else if (response.headersSent) response.destroy();
          else response.writeHead(502).end();
        })
        .end(body);
    if (body) attempt(turn++, 0);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}
