import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import type { Account } from "@/lib/access/accounts";
import { type Action, authorize, type Grant } from "@/lib/access/authorize";
import { ownPath, withQuery } from "@/lib/base/addresses";
import { AppError, isAppError } from "@/lib/base/errors";
import { PATH_HEADER } from "@/lib/base/headers";
import { isDatabaseUp } from "@/lib/platform/db";
import { auth } from "./next-auth";

export type Visitor = Account & { readonly sessionId: string };

export const findVisitor: () => Promise<Visitor | null> = cache(async () => {
  const user = (await auth())?.user;
  if (user?.sessionId) return user as Visitor;
  // next-auth reports a failed look-up as no session, and an outage must not look like being signed out.
  if (!(await isDatabaseUp())) throw new AppError("database_unavailable", "The database cannot be reached.");
  return null;
});

export async function getVisitor(): Promise<Visitor> {
  return (
    (await findVisitor()) ?? redirect(withQuery("/sign-in", { next: ownPath((await headers()).get(PATH_HEADER)) }))
  );
}

/** For pages and server actions: what the visitor may not see or do is simply not found. */
export const getGrant: <A extends Action>(spaceId: string, action: A) => Promise<Grant<A>> = cache(
  async (spaceId, action) => orNotFound(authorize((await getVisitor()).id, spaceId, action)),
);

export function orNotFound<T>(result: Promise<T>): Promise<T> {
  return result.catch((error: unknown) => {
    if (isAppError(error) && (error.code === "not_found" || error.code === "forbidden")) notFound();
    throw error;
  });
}
