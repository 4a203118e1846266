import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";

/** A web server on a loopback address. `requests` records what it was asked. */
export async function startSite(answer: RequestListener, host = "127.0.0.1") {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, ...request.headers });
    answer(request, response);
  });
  await once(server.listen(0, host), "listening");
  const close = () => {
    server.closeAllConnections();
    return once(server.close(), "close");
  };
  return { requests, close, port: server.address().port, url: `http://${host}:${server.address().port}` };
}
