/** @type {(key: string, value: string) => { key: string, value: string }} */
const header = (key, value) => ({ key, value });
const NO_REFERRER = header("Referrer-Policy", "no-referrer");

/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // `npm run typecheck` does this; a user's first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ["piscina", "busboy", "inngest", "openai", "undici", "nodemailer"],
  // Titles and link previews go in the head for everyone, and are not streamed in later by a script.
  htmlLimitedBots: /.*/,
  rewrites: async () => [{ source: "/public/:path+", destination: "/share/:path+" }],
  // The content security policy has a nonce, so cli/content-policy.ts sets it.
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        header("X-Content-Type-Options", "nosniff"),
        header("X-Frame-Options", "DENY"),
        header("Referrer-Policy", "same-origin"),
        header("Cross-Origin-Opener-Policy", "same-origin"),
        header("Cross-Origin-Resource-Policy", "same-origin"),
        header("Permissions-Policy", "camera=(), geolocation=(), microphone=(), payment=(), usb=()"),
        // Browsers heed it over HTTPS only.
        header("Strict-Transport-Security", "max-age=31536000"),
      ],
    },
    { source: "/api/v1/:path*", headers: [header("Cache-Control", "no-store, no-transform")] },
    { source: "/:kind(share|invite|reset)/:path*", headers: [header("X-Robots-Tag", "noindex")] },
    { source: "/:kind(share|public)/:path*", headers: [NO_REFERRER] },
  ],
};
