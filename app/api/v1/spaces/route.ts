import { readJson } from "@/app/api/_http/read-body";
import { pageOf, Space } from "@/app/api/_http/replies";
import { accountRoute, userRoute } from "@/app/api/_http/route";
import { createSpace, listSpaces, SpaceName } from "@/lib/access/spaces";
import { PageRequest } from "@/lib/base/pages";
import { parseInput } from "@/lib/base/parse-input";
import { db } from "@/lib/platform/db";

export const GET = userRoute(
  { summary: "List your spaces", query: PageRequest, reply: pageOf(Space) },
  async ({ identify, query }) => {
    const { userId, onlySpaceId } = await identify();
    return Response.json(await listSpaces(userId, query, onlySpaceId));
  },
);

export const POST = accountRoute(
  { summary: "Make a space", body: SpaceName, status: 201, reply: Space },
  async ({ userId, request }) => {
    const { name } = parseInput(SpaceName, await readJson(request));
    return Response.json(await createSpace(db(), userId, name), { status: 201 });
  },
);
