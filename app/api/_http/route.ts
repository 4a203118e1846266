import {
  type Action,
  type AdminGrant,
  authorizeAdmin,
  authorizeCaller,
  type Caller,
  type Grant,
  wholeAccountOf,
} from "@/lib/access/authorize";
import { spendAttempt } from "@/lib/access/rate-limits";
import { parseInput } from "@/lib/base/parse-input";
import type { About, Route } from "./about";
import { explain } from "./explain";
import { type Identify, readCredentials } from "./read-credentials";

type Params = Readonly<Record<"spaceId" | "id" | "slug" | "token", string>>;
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
      const { code, message, status, waitSeconds } = await explain(error);
      const headers = {
        ...(status === 401 && { "www-authenticate": "Bearer" }),
        ...(waitSeconds && { "retry-after": String(waitSeconds) }),
      };
      return Response.json({ error: { code, message } }, { status, headers });
    }
  };
  return Object.assign(answer, { about });
}

/** A route for anyone. Whatever goes wrong is answered as `{error: {code, message}}`. */
export function openRoute<Query = Raw>(about: About<Query>, handle: Handler<Query>): Route {
  return route(about, async () => ({}), handle);
}

export function userRoute<Query = Raw>(about: About<Query>, handle: Handler<Query, { identify: Identify }>): Route {
  const admit = async (request: Request): Promise<{ identify: Identify }> => ({
    identify: await readCredentials(request),
  });
  return route({ ...about, needs: "account" }, admit, handle);
}

/** For what belongs to the account and not to a space, which a token with limits cannot touch. */
export function accountRoute<Query = Raw>(about: About<Query>, handle: Handler<Query, Caller>): Route {
  const admit = async (request: Request): Promise<Caller> => {
    const caller = await (await readCredentials(request))();
    return { userId: wholeAccountOf(caller), sessionId: caller.sessionId };
  };
  return route({ ...about, needs: "account" }, admit, handle);
}

export function adminRoute<Query = Raw>(about: About<Query>, handle: Handler<Query, { admin: AdminGrant }>): Route {
  const admit = async (request: Request): Promise<{ admin: AdminGrant }> => ({
    admin: await authorizeAdmin(wholeAccountOf(await (await readCredentials(request))())),
  });
  return route({ ...about, needs: "admin" }, admit, handle);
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
    const grant = await renewGrant();
    if (about.limit) await spendAttempt(about.limit, grant.actorId);
    return { grant, renewGrant };
  };
  return route({ ...about, needs: action }, admit, handle);
}

export function noContent(): Response {
  return new Response(null, { status: 204 });
}
