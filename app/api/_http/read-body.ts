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

export async function readBytes(request: Request, maxBytes = MB): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of limitedBody(request, maxBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export async function readJson(request: Request, maxBytes = MB): Promise<unknown> {
  return parseJson(await readBytes(request, maxBytes));
}

/** For a body whose fields all have defaults. */
export async function readOptions(request: Request): Promise<unknown> {
  const bytes = await readBytes(request);
  return bytes.length === 0 ? {} : parseJson(bytes);
}

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new AppError("invalid_request", "The request's body is not valid JSON in UTF-8.");
  }
}
