import { findVisitor } from "@/app/_auth/visitor";
import { type Action, authorizeCaller, type Caller, type Grant } from "@/lib/access/authorize";
import { findAccountBySession } from "@/lib/access/sessions";
import { findCallerByToken } from "@/lib/access/tokens";
import { AppError } from "@/lib/base/errors";
import { parseInput } from "@/lib/base/parse-input";
import type { About, Route } from "./about";
import { explain } from "./explain";

type Params = { readonly spaceId: string; readonly id: string; readonly slug: string };
type Raw = Record<string, string>;
type Call<Query> = { readonly request: Request; readonly params: Params; readonly query: Query };
type Handler<Query, More = unknown> = (call: Call<Query> & More) => Promise<Response>;

/** `admit` runs before the query is parsed, so that an outsider learns nothing from a bad one. */
function route<Query, More>(
  about: About<Query> & Pick<Route["about"], "needs">,
  admit: (request: Request, params: Params) => Promise<More>,
  handle: Handler<Query, More>,
): Route {
  const answer = async (request: Request, context: { params: Promise<object> }): Promise<Response> => {
    try {
      const params = (await context.params) as Params;
      const more = await admit(request, params);
      const raw = Object.fromEntries([...new URL(request.url).searchParams].filter(([, value]) => value !== ""));
      return await handle({
        ...more,
        request,
        params,
        query: about.query ? parseInput(about.query, raw) : (raw as Query),
      });
    } catch (error) {
      const { code, message, status } = await explain(error);
      const headers = status === 401 ? { "www-authenticate": "Bearer" } : undefined;
      return Response.json({ error: { code, message } }, { status, headers });
    }
  };
  return Object.assign(answer, { about });
}

/** A route for anyone. Whatever goes wrong is answered as `{error: {code, message}}`. */
export function openRoute<Query = Raw>(about: About<Query>, handle: Handler<Query>): Route {
  return route(about, async () => ({}), handle);
}

/** Looks afresh each time, so that a long request notices a revocation. */
type Identify = () => Promise<Caller>;

async function readCredentials({ headers, method }: Request): Promise<Identify> {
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
    const caller = token ? await findCallerByToken(token) : account && { userId: account.id };
    if (caller) return caller;
    throw new AppError("unauthenticated", "Sign in, or send a valid token as “Authorization: Bearer TOKEN”.");
  };
}

export function userRoute<Query = Raw>(about: About<Query>, handle: Handler<Query, { identify: Identify }>): Route {
  const admit = async (request: Request): Promise<{ identify: Identify }> => ({
    identify: await readCredentials(request),
  });
  return route({ ...about, needs: "account" }, admit, handle);
}

type Admitted<A extends Action> = { readonly grant: Grant<A>; readonly renewGrant: () => Promise<Grant<A>> };

export function spaceRoute<A extends Action, Query = Raw>(
  action: A,
  about: About<Query>,
  handle: Handler<Query, Admitted<A>>,
): Route {
  const admit = async (request: Request, { spaceId }: Params): Promise<Admitted<A>> => {
    const identify = await readCredentials(request);
    const renewGrant = async (): Promise<Grant<A>> => authorizeCaller(await identify(), spaceId, action);
    return { grant: await renewGrant(), renewGrant };
  };
  return route({ ...about, needs: action }, admit, handle);
}

export function noContent(): Response {
  return new Response(null, { status: 204 });
}
