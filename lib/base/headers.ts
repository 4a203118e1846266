/** Set by Ibid's own HTTP server, since Next does not pass on the socket's address. */
export const CLIENT_ADDRESS_HEADER = "x-ibid-client-address";

export function clientAddress(headers: Pick<Headers, "get">): string {
  return headers.get(CLIENT_ADDRESS_HEADER) ?? "unknown";
}
