import type { IncomingMessage, ServerResponse } from "node:http";
import { newSecret } from "@/lib/base/ids";

/**
 * Only scripts and style sheets that carry this reply's nonce run, and nothing is loaded from another origin.
 * Set here because a `proxy.ts` would cut large request bodies short.
 */
export function setContentPolicy(request: IncomingMessage, response: ServerResponse): void {
  const nonce = `'nonce-${newSecret()}'`;
  const policy = [
    "default-src 'self'",
    `script-src ${nonce} 'strict-dynamic'`,
    `style-src 'self' ${nonce}`,
    // Widths of progress bars and positions in the graph.
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
  // Next reads the nonce from the request's header, and puts it on its own scripts.
  request.headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
}
