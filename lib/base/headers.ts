/** Set by Ibid's own HTTP server, since Next does not pass on the socket's address. */
export const CLIENT_ADDRESS_HEADER = "x-ibid-client-address";
/** The same for the path that was asked for, which a layout is not told. */
export const PATH_HEADER = "x-ibid-path";

export function clientAddress(headers: Pick<Headers, "get">): string {
  return headers.get(CLIENT_ADDRESS_HEADER) ?? "unknown";
}

export const LAST_SPACE_COOKIE = "ibid-space";
export const SHARE_KEY_COOKIE = "ibid-share-key";
