import type { z } from "zod";
import type { Action } from "@/lib/access/authorize";

/** What a route says of itself. The OpenAPI document is made of these, so a summary is all that a new route needs. */
export type About<Query = Record<string, string>> = {
  readonly summary: string;
  /** The handler gets its query parsed by this. */
  readonly query?: z.ZodType<Query>;
  /** The schema that the handler, or the operation that it calls, parses the JSON body with. */
  readonly body?: z.ZodType;
  /** The same for a multipart body. */
  readonly form?: z.ZodType;
  /** The rate limit that each call counts against. */
  readonly limit?: "upload" | "ask";
  /** Of success; 200 unless given. */
  readonly status?: number;
  /** The JSON of success. A test checks real replies against it. */
  readonly reply?: z.ZodType;
  /** The media type of a reply that is not JSON. With `reply`, the route gives either. */
  readonly media?: string;
};

export type Route = ((request: Request, context: { params: Promise<object> }) => Promise<Response>) & {
  readonly about: About<unknown> & { readonly needs?: Action | "account" | "admin" };
};
