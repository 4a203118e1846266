import { cache } from "react";
import { getVisitor, orNotFound } from "@/app/_auth/visitor";
import { type AdminGrant, authorizeAdmin } from "@/lib/access/authorize";

export const getAdmin: () => Promise<AdminGrant> = cache(async () =>
  orNotFound(authorizeAdmin((await getVisitor()).id)),
);
