import { noContent, spaceRoute } from "@/app/api/_http/route";
import { retrySource } from "@/lib/sources/retry-source";

export const POST = spaceRoute("source:write", { summary: "Retry all failed work", status: 204 }, ({ grant }) =>
  retrySource(grant).then(noContent),
);
