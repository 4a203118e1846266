import { z } from "zod";
import { createInvitation, NewInvitation } from "@/lib/access/invitations";
import { addressOf } from "@/lib/base/addresses";
import { readOptions } from "./read-body";
import { Invitation } from "./replies";
import { withUrl } from "./share-route";

export const INVITING = { body: NewInvitation, status: 201, reply: Invitation.extend({ url: z.string() }) };

export async function invite(host: Parameters<typeof createInvitation>[0], request: Request): Promise<Response> {
  const { token, ...invitation } = await createInvitation(host, await readOptions(request));
  return Response.json(withUrl(request, { ...invitation, path: addressOf.invitation(token) }), { status: 201 });
}
