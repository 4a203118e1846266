import { findVisitor } from "@/app/_auth/visitor";
import type { Caller } from "@/lib/access/authorize";
import { findAccountBySession } from "@/lib/access/sessions";
import { findCallerByToken } from "@/lib/access/tokens";
import { AppError } from "@/lib/base/errors";

/** Looks afresh each time, so that a long request notices a revocation. */
export type Identify = () => Promise<Caller>;

export async function readCredentials({ headers, method }: Request): Promise<Identify> {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  const sessionId = token ? undefined : (await findVisitor())?.sessionId;
  const origin = URL.canParse(headers.get("origin") ?? "") ? new URL(headers.get("origin") ?? "").host : null;
  const isOwnPage = headers.get("sec-fetch-site") === "same-origin" || origin === headers.get("host");
  // Browsers send cookies unasked, so a change made with one must come from Ibid's own pages.
  if (sessionId && method !== "GET" && !isOwnPage) {
    throw new AppError("forbidden", "A request from another site needs an API token.");
  }
  return async () => {
    const account = sessionId ? await findAccountBySession(sessionId) : null;
    const caller = token ? await findCallerByToken(token) : account && { userId: account.id, sessionId };
    if (caller) return caller;
    throw new AppError("unauthenticated", "Sign in, or send a valid token as “Authorization: Bearer TOKEN”.");
  };
}
