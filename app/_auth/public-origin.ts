import { settings } from "@/lib/platform/settings";

/** The start of addresses that Ibid hands out. */
export function publicOrigin(headers: Pick<Headers, "get">): string {
  const configured = settings().IBID_URL;
  return configured
    ? new URL(configured).origin
    : `${headers.get("x-forwarded-proto") ?? "http"}://${headers.get("host")}`;
}
