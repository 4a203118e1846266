import { readJson } from "@/app/api/_http/read-body";
import { Member, pageOf } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { addMember, listMembers, NewMember } from "@/lib/access/members";
import { PageRequest } from "@/lib/base/pages";

export const GET = spaceRoute(
  "read",
  { summary: "List the members", query: PageRequest, reply: pageOf(Member) },
  async ({ grant, query }) => Response.json(await listMembers(grant, query)),
);

export const POST = spaceRoute(
  "member:write",
  { summary: "Add a member, or change a role", body: NewMember, status: 201 },
  async ({ grant, request }) => Response.json(await addMember(grant, await readJson(request)), { status: 201 }),
);
