import { expect, test } from "vitest";
import { isAllowedAddress } from "@/lib/sources/web/address-rule";

test.each([
  ...[
    "127.0.0.1",
    "127.9.9.9",
    "10.0.0.1",
    "172.16.0.1",
    "192.168.1.1",
    "169.254.1.1",
    "100.64.0.1",
    "0.0.0.0",
    "224.0.0.1",
    "255.255.255.255",
    "198.18.0.1",
  ],
  ...[
    "::1",
    "::",
    "fe80::1",
    "fd00::1",
    "ff02::1",
    "::ffff:127.0.0.1",
    "::ffff:a00:1",
    "::7f00:1",
    "64:ff9b::a00:1",
    "2002:a00:1::",
  ],
])("%s is refused unless all are allowed", (address) => {
  expect([isAllowedAddress(address, []), isAllowedAddress(address, ["all"])]).toEqual([false, true]);
});

test.each(["11.0.0.1", "172.32.0.1", "2a00::1", "::ffff:11.0.0.1"])("%s is public", (address) => {
  expect(isAllowedAddress(address, [])).toBe(true);
});

test.each([
  ["10.2.3.4", true],
  ["::ffff:10.2.3.4", true],
  ["10.3.0.1", false],
  ["127.0.0.1", true],
  ["127.0.0.2", false],
  ["fd00::9", true],
])("with some ranges allowed, %s: %s", (address, allowed) => {
  expect(isAllowedAddress(address, ["10.2.0.0/16", "127.0.0.1", "fd00::/8"])).toBe(allowed);
});
