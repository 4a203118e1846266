import type { RouteFile } from "./_http/describe-api";

/** Found by the bundler, so that a new route is described without being listed. */
export async function listRouteFiles(): Promise<Record<string, RouteFile>> {
  const files = Object.entries(import.meta.glob<RouteFile>(["./v1/**/route.ts", "./health/route.ts"]));
  return Object.fromEntries(
    await Promise.all(files.map(async ([file, load]) => [file.replace(/^\.(.*)\/route\.ts$/, "/api$1"), await load()])),
  );
}
