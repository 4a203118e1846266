/** Where things are in the web app. */
export const addressOf = {
  space: (spaceId: string): string => `/s/${spaceId}`,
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
  sharing: (spaceId: string, slug: string): string => `/s/${spaceId}/wiki/${encodeURIComponent(slug)}/share`,
  topic: (spaceId: string, slug: string): string => `/s/${spaceId}/topics/${encodeURIComponent(slug)}`,
  search: (spaceId: string): string => `/s/${spaceId}/search`,
  ask: (spaceId: string, conversationId?: string): string =>
    `/s/${spaceId}/ask${conversationId ? `?conversation=${conversationId}` : ""}`,
  articleApi: (spaceId: string, slug: string): string =>
    `/api/v1/spaces/${spaceId}/articles/${encodeURIComponent(slug)}`,
  share: (token: string): string => `/share/${token}`,
  api: (spaceId: string): string => `/api/v1/spaces/${spaceId}`,
};
