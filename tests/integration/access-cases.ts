// What each route and page answers to a signed-out guest, a stranger and a viewer, in that order.
// Every body is `{}`, so a 400 shows that the caller was let in.

const S = "/api/v1/spaces/[spaceId]";
const each = (statuses: number[], prefix: string, lines: string) =>
  lines
    .trim()
    .split(/\s*[,\n]\s*/)
    .map((line) => line.split(" "))
    .flatMap(([methods, path = ""]) =>
      methods.split("|").map((method) => [`${method} ${prefix}${path && `/${path}`}`, statuses]),
    );

export const ROUTES: Record<string, number[]> = Object.fromEntries([
  ...each(
    [401, 404, 200],
    S,
    `
    GET, GET articles, GET articles/[slug], GET articles/[slug]/edits, GET articles/[slug]/judgements, GET articles/[slug]/versions
    GET articles/[slug]/versions/[id], GET changes, GET claims, GET claims/[id], GET conversations, GET conversations/[id]
    GET entities, GET entities/[id], GET estimate, GET events, GET export, GET graph, GET health, GET members
    GET pictures/[id], GET predicates, GET purpose, GET reprocess, GET review, GET search, GET sources, GET sources/[id]
    GET sources/[id]/dependents, GET sources/[id]/original, GET sources/[id]/text, GET status, GET topics
    GET topics/[slug], GET usage`,
  ),
  ...each(
    [401, 404, 403],
    S,
    `
    PATCH|DELETE, PATCH articles/[slug], POST articles/[slug]/edits, PUT|DELETE articles/[slug]/edits/[id]
    POST articles/[slug]/merge, POST articles/[slug]/shares, POST articles/[slug]/versions/[id]/restore, GET audit
    GET articles/[slug]/merge, GET matches, GET articles/[slug]/versions/[id]/restore
    PUT budget, POST cancel, POST claims/[id]/corrections, PUT|DELETE disputes/[id]/ruling, POST estimate, POST example
    GET|POST invitations, DELETE invitations/[id], POST judgements, DELETE judgements/[id], POST matches, POST members, PATCH|DELETE members/[id], POST model-test
    PUT owner, PATCH predicates, PUT purpose, POST reprocess, POST retry, GET|POST shares, PATCH|DELETE shares/[id], POST shares/[id]/adopt
    POST sources, PUT|PATCH|DELETE sources/[id], POST sources/[id]/cancel, POST sources/[id]/reprocess
    POST sources/[id]/restore, POST sources/[id]/retry, POST topics/[slug]/shares`,
  ),
  ...each([401, 404, 400], S, "POST ask"),
  ...each([401, 404, 204], S, "DELETE conversations/[id]"),
  ...each(
    [401, 403, 403],
    "/api/v1/admin",
    "GET users, PATCH users/[id], GET|POST invitations, DELETE invitations/[id], POST retries, GET|PUT sign-up",
  ),
  ...each([401, 200, 200], "/api/v1", "GET spaces, GET tokens"),
  ...each(
    [401, 400, 400],
    "/api/v1",
    "POST spaces, PATCH|DELETE account, PUT account/password, POST account/memberships",
  ),
  ...each([401, 404, 404], "/api/v1", "DELETE tokens/[id], DELETE account/providers/[id]"),
  ...each([401, 204, 204], "/api/v1", "DELETE account/sessions"),
  ...each([400, 400, 400], "/api/v1", "POST accounts, POST tokens"),
  ...each([200, 200, 200], "/api", "GET health, GET ready, GET v1/openapi.json, GET auth/[...nextauth]"),
  ...each([302, 302, 302], "/api", "POST auth/[...nextauth]"),
  ...each([303, 303, 303], "/api", "POST unlock"),
  // An agent needs a token, and these callers have cookies.
  ...each([401, 401, 401], "/api", "POST mcp"),
  // With no token for metrics and no Inngest, those two are not there.
  ...each([404, 404, 404], "/api", "GET|POST|PUT|PATCH|DELETE [...path], GET metrics, GET|POST|PUT inngest"),
  // A token is a guest's grant, and being a member is no help.
  ...each([404, 404, 404], "/share", "GET [token]/pictures/[id]"),
  // Last, since the viewer is gone after it.
  ...each([401, 404, 204], S, "DELETE membership"),
]);

const pages = (statuses: number[], prefix: string, list: string) =>
  list
    .trim()
    .split(/\s+/)
    .map((path) => [`${prefix}${path === "." ? "" : `/${path}`}`, statuses]);

export const PAGES: Record<string, number[]> = Object.fromEntries([
  ...pages(
    [307, 404, 200],
    "/s/[spaceId]",
    `
    . actions ask changes claims claims/[id] decisions entities/[id] graph health index predicates review search settings
    settings/members sources sources/[id] topics/[slug] usage wiki/[slug] wiki/[slug]/history`,
  ),
  ...pages([307, 404, 404], "/s/[spaceId]", "settings/audit settings/links share sources/[id]/remove wiki/[slug]/edit"),
  ...pages([307, 404, 404], "/admin", ". audit sign-up users"),
  ...pages([307, 200, 200], "", "account"),
  ...pages([200, 307, 307], "", "sign-in sign-up"),
  ...pages([200, 200, 200], "", "forgot invite/[token] reset/[token]"),
  ...pages([404, 404, 404], "", "share/[token]/[[...slug]]"),
  ["/", [307, 307, 307]],
]);
