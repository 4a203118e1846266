import { Account, pageOf } from "@/app/api/_http/replies";
import { adminRoute } from "@/app/api/_http/route";
import { listUsers, UserQuery } from "@/lib/access/administer";

export const GET = adminRoute(
  { summary: "List the accounts and their usage", query: UserQuery, reply: pageOf(Account) },
  async ({ admin, query }) => Response.json(await listUsers(admin, query)),
);
