import type { NextAuthConfig, Profile, User } from "next-auth";
import GitHub, { type GitHubEmail, type GitHubProfile } from "next-auth/providers/github";
import Google from "next-auth/providers/google";
import { settings } from "@/lib/platform/settings";

type Provider = Exclude<NextAuthConfig["providers"][number], () => unknown> & { id: string; name: string };

/** An address that the provider has not verified is dropped here, so nothing later can rely on one. */
const fromOidc = ({ iss, sub, name, email, email_verified }: Profile, issuer = iss): User => ({
  id: `${issuer} ${sub}`,
  name,
  email: String(email_verified) === "true" ? email : undefined,
});

/** A GitHub profile's own address may be one that was never verified. */
async function fromGitHub(api: string, { id, name, login }: GitHubProfile, token?: string): Promise<User> {
  const response = await fetch(`${api}/user/emails`, {
    headers: { authorization: `Bearer ${token}`, "user-agent": "ibid" },
  });
  const emails: GitHubEmail[] = response.ok ? await response.json() : [];
  return {
    id: `${api} ${id}`,
    name: name ?? login,
    email: emails.find(({ primary, verified }) => primary && verified)?.email,
  };
}

/** Those that are configured. */
export function listProviders(): Provider[] {
  const given = settings();
  const { AUTH_GITHUB_ID, AUTH_GOOGLE_ID, AUTH_OIDC_ISSUER: issuer } = given;
  const baseUrl = given.AUTH_GITHUB_URL && new URL(given.AUTH_GITHUB_URL).origin;
  const api = baseUrl ? `${baseUrl}/api/v3` : "https://api.github.com";
  const providers: (Provider | "" | undefined)[] = [
    AUTH_GITHUB_ID &&
      GitHub({
        ...{ clientId: AUTH_GITHUB_ID, clientSecret: given.AUTH_GITHUB_SECRET, checks: ["pkce", "state"] },
        enterprise: { baseUrl },
        profile: (profile, tokens) => fromGitHub(api, profile, tokens.access_token),
      }),
    AUTH_GOOGLE_ID &&
      Google({
        ...{ clientId: AUTH_GOOGLE_ID, clientSecret: given.AUTH_GOOGLE_SECRET, checks: ["pkce", "state", "nonce"] },
        profile: (profile) => fromOidc(profile, "google"),
      }),
    issuer && {
      ...{ id: "oidc", type: "oidc", name: given.AUTH_OIDC_NAME, issuer, checks: ["pkce", "state", "nonce"] },
      ...{ clientId: given.AUTH_OIDC_ID, clientSecret: given.AUTH_OIDC_SECRET },
      // Many providers put the address in their user info only.
      idToken: false,
      profile: (profile: Profile) => fromOidc(profile, issuer),
    },
  ];
  return providers.flatMap((provider) => provider || []);
}

/** Names, by id. */
export function nameProviders(): Record<string, string> {
  return Object.fromEntries(listProviders().map(({ id, name }) => [id, name]));
}
