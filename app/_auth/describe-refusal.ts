import { REFUSALS, type Refusal } from "@/lib/access/identities";

/** Why a provider's sign-in did not work, from the address that it ended at. `error` is next-auth's. */
export function describeRefusal({ refused, error }: Record<string, unknown>): string | undefined {
  if (Object.hasOwn(REFUSALS, String(refused))) return REFUSALS[refused as Refusal];
  return error
    ? "Signing in through the provider was cancelled or did not work. The server's log has the cause."
    : undefined;
}
