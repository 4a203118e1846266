import { z } from "zod";
import { readJson } from "@/app/api/_http/read-body";
import { accountRoute } from "@/app/api/_http/route";
import { acceptInvitation } from "@/lib/access/invitations";
import { parseInput } from "@/lib/base/parse-input";

const Acceptance = z.object({ invitation: z.string().describe("The last part of an invitation link.") });

export const POST = accountRoute(
  { summary: "Accept an invitation", body: Acceptance, status: 201 },
  async ({ userId, request }) => {
    const { invitation } = parseInput(Acceptance, await readJson(request));
    return Response.json({ spaceId: await acceptInvitation(userId, invitation) }, { status: 201 });
  },
);
