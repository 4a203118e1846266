import { db } from "@/lib/platform/db";
import { authorize, type Grant } from "./authorize";

export const LOCAL = "local";

/** The one space of a database that `ibid compile` keeps for itself. Its owner has no password. */
export async function openLocalSpace(): Promise<Grant<"source:write">> {
  const members = { create: { userId: LOCAL, role: "owner" } } as const;
  await db().user.upsert({
    where: { id: LOCAL },
    create: { id: LOCAL, email: LOCAL, name: LOCAL, spaces: { create: { id: LOCAL, name: "Wiki", members } } },
    update: {},
  });
  return authorize(LOCAL, LOCAL, "source:write");
}
