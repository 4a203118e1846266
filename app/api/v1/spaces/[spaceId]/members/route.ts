import { readJson } from "@/app/api/_http/read-body";
import { spaceRoute } from "@/app/api/_http/route";
import { addMember, NewMember } from "@/lib/access/members";

export const POST = spaceRoute(
  "member:write",
  { summary: "Add a member, or change a role", body: NewMember, status: 201 },
  async ({ grant, request }) => {
    return Response.json(await addMember(grant, await readJson(request)), { status: 201 });
  },
);
