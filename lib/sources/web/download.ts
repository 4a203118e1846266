import { lookup } from "node:dns/promises";
import { MIMEType } from "node:util";
import { Agent, fetch, type Response } from "undici";
import { AppError, isAppError, messageOf } from "@/lib/base/errors";
import { isAllowedAddress } from "./address-rule";

const MAX_REDIRECTS = 10;
const TIME_LIMIT_SECONDS = 60;

export type Validators = { readonly etag: string | null; readonly lastModified: string | null };
export type Download = Validators & {
  readonly bytes: Uint8Array;
  readonly url: URL;
  readonly type: string | null;
  readonly charset: string | null;
};
export type Rules = { readonly allowed: readonly string[]; readonly maxBytes: number };

/** What is at an address, or null when the server says that it has not changed. */
export async function download(
  address: string,
  { etag, lastModified }: Validators,
  rules: Rules,
): Promise<Download | null> {
  const signal = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000);
  const headers = {
    "user-agent": "Ibid",
    ...(etag && { "if-none-match": etag }),
    ...(lastModified && { "if-modified-since": lastModified }),
  };
  let url = new URL(address);
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    let dispatcher: Agent | undefined;
    try {
      dispatcher = await connectTo(url, rules.allowed);
      const response = await fetch(url, { headers, signal, dispatcher, redirect: "manual" });
      const location = response.headers.get("location");
      if (response.status === 304 && (etag || lastModified)) return null;
      if (!location || response.status < 300 || response.status > 399)
        return await readAnswer(url, response, rules.maxBytes);
      url = new URL(location, url);
    } catch (error) {
      if (isAppError(error)) throw error;
      const why = signal.aborted
        ? `it took more than ${TIME_LIMIT_SECONDS} s`
        : messageOf((error as Error).cause ?? error);
      throw new AppError("page_unavailable", `${url.host} cannot be reached: ${why}.`);
    } finally {
      await dispatcher?.destroy();
    }
  }
  throw new AppError("unreadable", `The address redirects more than ${MAX_REDIRECTS} times.`);
}

/** The connection goes to the very addresses that were checked, so a name cannot change its answer in between. */
async function connectTo(url: URL, allowed: readonly string[]): Promise<Agent> {
  if (!/^https?:$/.test(url.protocol))
    throw new AppError("unreadable", "The address redirects to something that is not a web page.");
  const addresses = await lookup(url.hostname.replace(/^\[|\]$/g, ""), { all: true });
  if (!addresses.every(({ address }) => isAllowedAddress(address, allowed))) {
    const advice = "An administrator can allow it with IBID_ALLOW_ADDRESSES.";
    throw new AppError(
      "forbidden",
      `${url.hostname} is a private, loopback or link-local address, which Ibid does not fetch. ${advice}`,
    );
  }
  return new Agent({
    connect: { autoSelectFamily: true, lookup: (_name, _options, answer) => answer(null, addresses) },
  });
}

async function readAnswer(url: URL, { ok, status, headers, body }: Response, maxBytes: number): Promise<Download> {
  const isPassing = status >= 500 || status === 429;
  const hint = status === 401 || status === 403 ? " If the page needs a sign-in, save it and add the file." : "";
  if (!ok) throw new AppError(isPassing ? "page_unavailable" : "unreadable", `${url.host} answered ${status}.${hint}`);
  const tooLarge = new AppError("too_large", `The page is too large: the limit is ${maxBytes / 1024 / 1024} MB.`);
  if (Number(headers.get("content-length")) > maxBytes) throw tooLarge;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge;
    chunks.push(chunk);
  }
  const written = headers.get("content-type") ?? "";
  const type = /^[\w.+-]+\/[\w.+-]+\s*(;|$)/.test(written) ? new MIMEType(written) : null;
  return {
    ...{ url, bytes: Buffer.concat(chunks), type: type?.essence ?? null, charset: type?.params.get("charset") ?? null },
    ...{ etag: headers.get("etag"), lastModified: headers.get("last-modified") },
  };
}
