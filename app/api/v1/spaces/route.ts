import { z } from "zod";
import { readJson } from "@/app/api/_http/read-body";
import { pageOf, Space } from "@/app/api/_http/replies";
import { userRoute } from "@/app/api/_http/route";
import { wholeAccountOf } from "@/lib/access/authorize";
import { createSpace, listSpaces } from "@/lib/access/spaces";
import { PageRequest } from "@/lib/base/pages";
import { line, parseInput } from "@/lib/base/parse-input";
import { db } from "@/lib/platform/db";

const NewSpace = z.object({ name: line(100) });

export const GET = userRoute(
  { summary: "List your spaces", query: PageRequest, reply: pageOf(Space) },
  async ({ identify, query }) => {
    const { userId, onlySpaceId } = await identify();
    return Response.json(await listSpaces(userId, query, onlySpaceId));
  },
);

export const POST = userRoute(
  { summary: "Make a space", body: NewSpace, status: 201, reply: Space },
  async ({ identify, request }) => {
    const userId = wholeAccountOf(await identify());
    const { name } = parseInput(NewSpace, await readJson(request));
    return Response.json(await createSpace(db(), userId, name), { status: 201 });
  },
);
