import type { Metadata } from "next";
import type { ReactNode } from "react";
import { UserList } from "@/components/admin/user-list";
import { Empty, Filters, More } from "@/components/claims/filters";
import { Invitations } from "@/components/team/invitations";
import { Field } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { listUsers, UserQuery } from "@/lib/access/administer";
import { listInvitations } from "@/lib/access/invitations";
import { settings } from "@/lib/platform/settings";
import { getAdmin } from "../_parts/get-admin";

export const metadata: Metadata = { title: "Users" };

export default async function Users({ searchParams }: PageProps<"/admin/users">): Promise<ReactNode> {
  const admin = await getAdmin();
  const query = UserQuery.safeParse(await searchParams).data ?? UserQuery.parse({});
  const { items, nextCursor } = await listUsers(admin, query);
  const { IBID_SIGNUP, IBID_CURRENCY } = settings();
  return (
    <>
      <Filters>
        <Field label="Name or address" name="q" type="search" defaultValue={query.q} />
      </Filters>
      {items.length > 0 ? (
        <UserList users={items} selfId={admin.actorId} currency={IBID_CURRENCY} />
      ) : (
        <Empty>Nobody matches.</Empty>
      )}
      <More query={query.q ? { q: query.q } : {}} cursor={nextCursor} words="More" />
      <Section
        title="Invite"
        about={`${IBID_SIGNUP === "invite" ? "Sign-up needs an invitation." : "Sign-up is open to anyone who can reach this Ibid."} These links allow an account, and lead to no space.`}
      >
        <Invitations url="/api/v1/admin/invitations" open={await listInvitations(admin)} />
      </Section>
    </>
  );
}
