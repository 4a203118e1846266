export type Query = Readonly<Record<string, string | number | undefined>>;

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Where to go after signing in. Anything but one of Ibid's own paths would let a link lead people elsewhere. */
export function ownPath(wanted: unknown): string | undefined {
  return typeof wanted === "string" && /^\/\w[!-[\]-~]*$/.test(wanted) ? wanted : undefined;
}

/** Where things are in the web app. */
export const addressOf = {
  space: (spaceId: string): string => `/s/${spaceId}`,
  index: (spaceId: string): string => `/s/${spaceId}/index`,
  members: (spaceId: string): string => `/s/${spaceId}/settings/members`,
  links: (spaceId: string): string => `/s/${spaceId}/settings/links`,
  audit: (spaceId: string): string => `/s/${spaceId}/settings/audit`,
  sources: (spaceId: string): string => `/s/${spaceId}/sources`,
  source: (spaceId: string, sourceId: string): string => `/s/${spaceId}/sources/${sourceId}`,
  removal: (spaceId: string, sourceId: string): string => `/s/${spaceId}/sources/${sourceId}/remove`,
  usage: (spaceId: string): string => `/s/${spaceId}/usage`,
  changes: (spaceId: string): string => `/s/${spaceId}/changes`,
  health: (spaceId: string): string => `/s/${spaceId}/health`,
  settings: (spaceId: string): string => `/s/${spaceId}/settings`,
  review: (spaceId: string): string => `/s/${spaceId}/review`,
  decisions: (spaceId: string): string => `/s/${spaceId}/decisions`,
  actions: (spaceId: string): string => `/s/${spaceId}/actions`,
  claims: (spaceId: string): string => `/s/${spaceId}/claims`,
  claim: (spaceId: string, id: string): string => `/s/${spaceId}/claims/${id}`,
  entity: (spaceId: string, id: string): string => `/s/${spaceId}/entities/${id}`,
  predicates: (spaceId: string): string => `/s/${spaceId}/predicates`,
  graph: (spaceId: string, around?: string): string =>
    `/s/${spaceId}/graph${around ? `?around=${encodeURIComponent(around)}` : ""}`,
  passage: (spaceId: string, at: { sourceId: string; start: number; end: number }): string =>
    `/s/${spaceId}/sources/${at.sourceId}?from=${at.start}&to=${at.end}#passage`,
  article: (spaceId: string, slug: string): string => `/s/${spaceId}/wiki/${encodeURIComponent(slug)}`,
  sharing: (spaceId: string, query: Query = {}): string => withQuery(`/s/${spaceId}/share`, query),
  topic: (spaceId: string, slug: string): string => `/s/${spaceId}/topics/${encodeURIComponent(slug)}`,
  search: (spaceId: string): string => `/s/${spaceId}/search`,
  ask: (spaceId: string, conversationId?: string): string =>
    `/s/${spaceId}/ask${conversationId ? `?conversation=${conversationId}` : ""}`,
  articleApi: (spaceId: string, slug: string): string =>
    `/api/v1/spaces/${spaceId}/articles/${encodeURIComponent(slug)}`,
  /** Both prefixes reach the same pages, but only `/share` tells search engines to stay away. */
  share: (token: string, indexable = false): string => `/${indexable ? "public" : "share"}/${token}`,
  picture: (spaceId: string, id: string): string => `/api/v1/spaces/${spaceId}/pictures/${id}`,
  /** Under the link's own path, where its password's cookie goes. `slug` names the page that shows it, if the link has several. */
  sharedPicture: (sharePath: string, id: string, slug?: string): string =>
    withQuery(`${sharePath}/pictures/${id}`, { page: slug }),
  invitation: (token: string): string => `/invite/${token}`,
  reset: (token: string): string => `/reset/${token}`,
  api: (spaceId: string): string => `/api/v1/spaces/${spaceId}`,
};
