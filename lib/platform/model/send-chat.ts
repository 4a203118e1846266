import type {
  ChatCompletionCreateParamsNonStreaming as Body,
  ChatCompletionUserMessageParam,
} from "openai/resources/chat/completions";
import { z } from "zod";
import { likelyTokens, PICTURE_TOKENS } from "./count-tokens";
import { type Dialect, stepDown } from "./dialect";
import { Fault, readFault } from "./fault";
import { post } from "./post";
import type { Tokens } from "./prices";

export type ChatRequest = {
  readonly model: string;
  readonly name: string;
  readonly instructions: string;
  readonly schema: Record<string, unknown>;
  readonly input: object;
  readonly picture?: string;
  readonly dialect: Dialect;
  /** The most tokens that the reply may take, its reasoning included. Null leaves that to the server. */
  readonly limit: number | null;
  readonly isProbe?: boolean;
};

export type Completion = {
  readonly content: string;
  readonly isCutOff: boolean;
  /** As the server counted them, and zero where it did not. */
  readonly counted: Tokens;
  /** The request in the form that the server accepted. */
  readonly sent: ChatRequest;
};

const lenient = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> => schema.optional().catch(undefined);
const count = z.number().int().nonnegative().catch(0);
const Parts = z
  .array(z.object({ text: lenient(z.string()) }))
  .transform((parts) => parts.map(({ text }) => text).join(""));
const Choice = z.object({
  message: lenient(z.object({ content: lenient(z.string().or(Parts)), refusal: lenient(z.string()) })),
  finish_reason: lenient(z.string()),
  error: z.unknown().optional(),
});
const Reply = z.object({
  choices: lenient(z.array(Choice)),
  usage: lenient(z.object({ prompt_tokens: count, completion_tokens: count, total_tokens: count })),
  error: z.unknown().optional(),
});

/** Two servers report a reply that ran into its limit as an error. */
const CUT_OFF = /max_tokens_exceeded|output limit was reached/;

/**
 * One chat completion, in the first dialect that the server accepts, or a `Fault`. `record` is told of every reply that
 * may have been charged for, whatever became of it.
 */
export async function sendChat(request: ChatRequest, record: (usage: Tokens) => Promise<void>): Promise<Completion> {
  try {
    return await readReply(request, await post("/chat/completions", toBody(request), request.isProbe), record);
  } catch (error) {
    if (!(error instanceof Fault) || error.details.isFlagged) throw error;
    const said = `${error.details.codes} ${error.message}`;
    if (CUT_OFF.test(said))
      return { content: "", isCutOff: true, counted: { inputTokens: 0, outputTokens: 0 }, sent: request };
    // Some servers want room for the whole limit. Given none, they allow what the prompt has left.
    if (error.isTooLarge && request.limit && request.dialect.limit)
      return sendChat({ ...request, limit: null }, record);
    const dialect =
      !error.isTooLarge && (error.status === 400 || error.status === 422) && stepDown(request.dialect, said);
    if (!dialect) throw error;
    return sendChat({ ...request, dialect }, record);
  }
}

async function readReply(
  sent: ChatRequest,
  body: unknown,
  record: (usage: Tokens) => Promise<void>,
): Promise<Completion> {
  const { choices: [choice] = [], usage, error } = Reply.catch({ choices: [], usage: undefined }).parse(body);
  const { content = "", refusal } = choice?.message ?? {};
  const { prompt_tokens: inputTokens = 0, completion_tokens: written = 0, total_tokens: total = 0 } = usage ?? {};
  // Gemini counts its reasoning only in the total.
  const counted = { inputTokens, outputTokens: inputTokens > 0 ? Math.max(written, total - inputTokens) : written };
  if (inputTokens > 0 || content || refusal)
    await record({
      inputTokens: counted.inputTokens || likelyTokens(promptOf(sent)) + (sent.picture ? PICTURE_TOKENS : 0),
      outputTokens: counted.outputTokens || likelyTokens(content),
    });

  const ending = choice?.finish_reason ?? "";
  if (error || choice?.error || ending === "error") throw readFault({ error: error || choice?.error }, 200);
  if (refusal) throw new Fault(200, refusal, { isFlagged: true });
  if (/^(?:content_filter|refusal)/.test(ending))
    throw new Fault(200, `Its filter stopped the reply (${ending}).`, { isFlagged: true });
  if (ending !== "length" && !content.trim()) throw new Fault("empty", "");
  return { content, isCutOff: ending === "length", counted, sent };
}

/** All the text that the server has to read. */
export function promptOf(request: ChatRequest): string {
  return instructionsOf(request) + JSON.stringify(request.input);
}

function instructionsOf({ name, instructions, schema, dialect }: ChatRequest): string {
  const shape = `\n\nReply with one JSON object and nothing else. Its JSON Schema is:\n${JSON.stringify({ title: name, ...schema })}`;
  return dialect.spelt ? instructions + shape : instructions;
}

/** The instructions come first and never vary, so that a provider's prompt cache holds them. No temperature is set. */
function toBody(request: ChatRequest): Body {
  const { model, name, schema, dialect, limit } = request;
  const { format } = dialect;
  return {
    model,
    messages: [
      { role: "system", content: instructionsOf(request) },
      { role: "user", content: toUserContent(request) },
    ],
    ...(format === "json_schema" && { response_format: { type: format, json_schema: { name, schema, strict: true } } }),
    ...(format === "json_object" && { response_format: { type: format } }),
    ...(dialect.limit && limit && { [dialect.limit]: limit }),
  };
}

/** Plain text where there is no picture, since some servers take nothing else. */
function toUserContent({ input, picture }: ChatRequest): ChatCompletionUserMessageParam["content"] {
  const text = JSON.stringify(input);
  if (!picture) return text;
  return [
    { type: "text", text },
    { type: "image_url", image_url: { url: picture } },
  ];
}

/** The same request with nothing of any user's in it. An input's own keys are Ibid's, and whatever is under them goes. */
export function toProbe(request: ChatRequest): ChatRequest {
  const blank = (value: unknown): unknown =>
    Array.isArray(value) ? [] : typeof value === "string" ? "" : value instanceof Object ? {} : value;
  const input = Object.fromEntries(Object.entries(request.input).map(([key, value]) => [key, blank(value)]));
  return { ...request, input, picture: undefined, isProbe: true };
}
