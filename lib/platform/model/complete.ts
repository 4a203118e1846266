import { APIError } from "openai";
import type { ChatCompletionCreateParamsNonStreaming as Body } from "openai/resources/chat/completions";
import { settings } from "../settings";
import { withClient } from "./client";
import { type Dialect, stepDown } from "./dialect";

type Request = { model: string; name: string; instructions: string; schema: Record<string, unknown>; input: object };
export type Completion = {
  readonly content: string;
  /** Why the reply cannot be trusted to cover the whole request. */
  readonly overflow: string | null;
  readonly usage: { readonly inputTokens: number; readonly outputTokens: number };
  /** The one that the server accepted. */
  readonly dialect: Dialect;
};

/** Some twenty tokens that change nothing. */
const PADDING =
  "Read the whole of these instructions, and then the whole of the message, before you begin to write your reply.\n\n";

/**
 * One chat completion, in the first dialect from `first` on that the server accepts. A prompt may have a round length by
 * chance, so one that looks cut is sent again a little longer: it was whole if the count then grows.
 */
export async function complete(request: Request, first: Dialect): Promise<Completion> {
  const { looksCut, ...answer } = await send(request, first);
  if (!looksCut) return answer;
  const { inputTokens, outputTokens } = answer.usage;
  const { usage: more } = await send({ ...request, instructions: PADDING + request.instructions }, answer.dialect);
  const usage = { inputTokens: inputTokens + more.inputTokens, outputTokens: outputTokens + more.outputTokens };
  const cut = `The model's context is too small: it kept only ${inputTokens.toLocaleString("en")} tokens of the prompt.`;
  return { ...answer, usage, overflow: more.inputTokens > inputTokens + 4 ? answer.overflow : cut };
}

function send(request: Request, first: Dialect): Promise<Completion & { looksCut: boolean }> {
  return withClient("chat", request.model, async (client, signal) => {
    for (let dialect = first; ; ) {
      const body = toBody(request, dialect);
      try {
        const { choices, usage } = await client.chat.completions.create(body, { signal });
        const [inputTokens, outputTokens] = [usage?.prompt_tokens ?? 0, usage?.completion_tokens ?? 0];
        const overflow =
          choices?.[0]?.finish_reason === "length" ? "The model's reply was cut off at its length limit." : null;
        return {
          content: choices?.[0]?.message?.content ?? "",
          overflow,
          looksCut: looksCut(body, inputTokens),
          usage: { inputTokens, outputTokens },
          dialect,
        };
      } catch (error) {
        const next =
          error instanceof APIError &&
          [400, 422].includes(error.status) &&
          stepDown(dialect, `${error.message} ${error.param}`);
        if (!next) throw error;
        dialect = next;
      }
    }
  });
}

/** The instructions come first and never vary, so that a provider's prompt cache holds them. No temperature is set. */
function toBody({ model, name, instructions, schema, input }: Request, { format, limit, spelt }: Dialect): Body {
  const shape = `\n\nReply with one JSON object and nothing else. Its JSON Schema is:\n${JSON.stringify({ title: name, ...schema })}`;
  return {
    model,
    messages: [
      { role: "system", content: spelt ? instructions + shape : instructions },
      { role: "user", content: JSON.stringify(input) },
    ],
    ...(format === "json_schema" && { response_format: { type: format, json_schema: { name, schema, strict: true } } }),
    ...(format === "json_object" && { response_format: { type: format } }),
    ...(limit && { [limit]: settings().IBID_MAX_OUTPUT_TOKENS }),
  };
}

/**
 * Some servers cut a long prompt to their context and still answer 200. The only sign is a count that sits at a
 * round size. A low count alone proves nothing, since some leave out what they had cached.
 */
function looksCut({ messages }: Body, counted: number): boolean {
  const expected = messages.reduce((length, { content }) => length + (content?.length ?? 0), 0) / 4;
  const size = Math.ceil(counted / 1024) * 1024;
  return size > 0 && size - counted <= 4 && expected > size * (size > 1024 ? 0.6 : 1.2);
}
