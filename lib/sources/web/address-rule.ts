import ipaddr from "ipaddr.js";

/** Whether a URL source may be fetched from this IP address: a public one, or one that the administrator allowed. */
export function isAllowedAddress(address: string, allowed: readonly string[]): boolean {
  // An IPv4 address written as IPv6 is judged as what it is.
  const ip = ipaddr.process(address);
  const isPublic = ip.range() === "unicast" && (ip.kind() === "ipv4" || ip.match(ipaddr.parseCIDR("2000::/3")));
  return (
    isPublic ||
    allowed.some((entry) => {
      if (entry === "all") return true;
      const [network, bits] = ipaddr.parseCIDR(
        entry.includes("/") ? entry : `${entry}/${entry.includes(":") ? 128 : 32}`,
      );
      return network.kind() === ip.kind() && ip.match(network, bits);
    })
  );
}
