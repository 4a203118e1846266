import { redirect } from "next/navigation";
import { listSpaces } from "@/lib/access/spaces";
import { addressOf } from "@/lib/base/addresses";
import { getVisitor } from "./_auth/visitor";

export default async function Home(): Promise<never> {
  const { items } = await listSpaces((await getVisitor()).id, { limit: 200, cursor: "" });
  const own = items.find(({ role }) => role === "owner") ?? items[0];
  redirect(own ? addressOf.space(own.id) : "/account");
}
