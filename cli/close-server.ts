import { once } from "node:events";
import type { Server } from "node:http";

/** Takes no new connection, and resolves when the requests in hand have been answered. */
export async function closeServer(server: Server): Promise<void> {
  // A connection that is kept alive falls idle only after its reply.
  const timer = setInterval(() => server.closeIdleConnections(), 50);
  await once(server.close(), "close");
  clearInterval(timer);
}
