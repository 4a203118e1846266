import type { Metadata } from "next";
import { userAgentFromString } from "next/server";
import type { ReactNode } from "react";
import { getVisitor } from "@/app/_auth/visitor";
import { TokenForm } from "@/components/account/token-form";
import { Link } from "@/components/ui/link";
import { PageHeading } from "@/components/ui/page-heading";
import { RevocableList } from "@/components/ui/revocable-list";
import { listSessions } from "@/lib/access/sessions";
import { listSpaces } from "@/lib/access/spaces";
import { listTokens } from "@/lib/access/tokens";
import { formatDay } from "@/lib/base/format";
import { createTokenAction, revokeSessionAction, revokeTokenAction } from "./actions";

export const metadata: Metadata = { title: "Account" };

export default async function Account(): Promise<ReactNode> {
  const { id: userId, name, email, sessionId } = await getVisitor();
  const sessions = (await listSessions(userId)).map(({ id, agent, createdAt }) => {
    const { browser, os } = userAgentFromString(agent);
    const label = `${browser.name ?? "Unknown browser"}${os.name ? ` on ${os.name}` : ""}`;
    return { id, createdAt, label: id === sessionId ? `${label} (this one)` : label };
  });
  const { items } = await listSpaces(userId, { limit: 200, cursor: "" });
  const spaces = Object.fromEntries(items.map((space) => [space.id, space.name]));
  const tokens = (await listTokens(userId)).map(({ id, name, readOnly, spaceId, createdAt, lastUsedAt }) => {
    const where = spaceId ? (spaces[spaceId] ?? "a space that you have left") : "all your spaces";
    const used = lastUsedAt ? `last used ${formatDay(lastUsedAt.toISOString())}` : "never used";
    const label = (
      <>
        {name}{" "}
        <span className="text-muted">
          · {readOnly ? "reads" : "reads and changes"} {where} · {used}
        </span>
      </>
    );
    return { id, createdAt, label };
  });
  return (
    <main className="mx-auto max-w-column px-5 py-12">
      <PageHeading title={name} above={<Link href="/">← Your wiki</Link>}>
        {email}
      </PageHeading>
      <h2 className="mt-10 font-semibold">Sessions</h2>
      <p className="mt-1 text-sm text-muted">Where you are signed in. Revoking one signs that browser out at once.</p>
      <RevocableList name="Sessions" items={sessions} revoke={revokeSessionAction} />
      <h2 className="mt-10 font-semibold">API tokens</h2>
      <p className="mt-1 text-sm text-muted">
        A token lets a script or an agent act for you. It never allows more than your role does.
      </p>
      <RevocableList name="API tokens" items={tokens} revoke={revokeTokenAction} />
      <TokenForm spaces={spaces} action={createTokenAction} />
    </main>
  );
}
