import { noContent, spaceRoute } from "@/app/api/_http/route";
import { cancelSource } from "@/lib/sources/retry-source";

export const POST = spaceRoute("source:write", { summary: "Cancel all unfinished work", status: 204 }, ({ grant }) =>
  cancelSource(grant).then(noContent),
);
