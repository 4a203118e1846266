import { readJson } from "@/app/api/_http/read-body";
import { noContent, spaceRoute } from "@/app/api/_http/route";
import { findPurpose, Purpose, setPurpose } from "@/lib/wiki/purpose";

export const GET = spaceRoute("read", { summary: "Read what the wiki is for", reply: Purpose }, async ({ grant }) =>
  Response.json({ purpose: (await findPurpose(grant.spaceId)) ?? "" }),
);

export const PUT = spaceRoute(
  "space:write",
  { summary: "Say what the wiki is for, to steer the model's writing", body: Purpose, status: 204 },
  async ({ grant, request }) => setPurpose(grant, await readJson(request)).then(noContent),
);
