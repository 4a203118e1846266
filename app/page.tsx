import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { findHomeSpaceId } from "@/lib/access/spaces";
import { addressOf } from "@/lib/base/addresses";
import { LAST_SPACE_COOKIE } from "@/lib/base/headers";
import { getVisitor } from "./_auth/visitor";

export default async function Home(): Promise<never> {
  const spaceId = await findHomeSpaceId((await getVisitor()).id, (await cookies()).get(LAST_SPACE_COOKIE)?.value);
  redirect(spaceId ? addressOf.space(spaceId) : "/account");
}
