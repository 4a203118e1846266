import { AppError } from "@/lib/base/errors";

const MB = 1024 * 1024;

/** A request's body, which fails as soon as it is known to pass the limit. */
export async function* limitedBody(request: Request, maxBytes: number): AsyncGenerator<Uint8Array> {
  const tooLarge = new AppError("too_large", `The request is too large: the limit is ${Math.floor(maxBytes / MB)} MB.`);
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge;
  let size = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge;
    yield chunk;
  }
}

export async function readJson(request: Request, maxBytes = MB): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of limitedBody(request, maxBytes)) chunks.push(chunk);
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks)));
  } catch {
    throw new AppError("invalid_request", "The request's body is not valid JSON in UTF-8.");
  }
}
