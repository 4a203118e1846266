import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { DUTIFUL } from "./dutiful-model";

/** Return one of these from a script to answer with something other than a well-formed reply. */
export class Misbehaviour {
  constructor(
    readonly answer: {
      status?: number;
      headers?: Record<string, string>;
      /** Sends the headers and the start of the body, and never the rest. */
      hangs?: boolean;
      message?: string;
      content?: string;
      finishReason?: string;
      promptTokens?: number;
    },
  ) {}
}

/** OpenAI refuses a strict schema unless every object is closed and requires all its properties. */
function isStrict(schema) {
  if (typeof schema !== "object" || schema === null) return true;
  const isClosed =
    schema.type !== "object" ||
    (schema.additionalProperties === false && `${schema.required}` === `${Object.keys(schema.properties)}`);
  return isClosed && Object.values(schema).every(isStrict);
}

/** The sweep runs by the clock, so its calls may land in any test. */
export const SWEEP = ["match", "alias"];

/** An OpenAI-compatible server on loopback. Assign to `script` to change its answers; `calls` has all but the sweep's requests. */
export async function startModelStub(port = 0) {
  const stub = { script: { ...DUTIFUL }, calls: [], swept: [], inFlight: 0, mostInFlight: 0, hangUps: 0 };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    response.on("close", () => (stub.hangUps += Number(!response.writableEnded)));
    if (request.url === "/v1/embeddings") {
      stub.calls.push({ name: "embed", input: body.input, model: body.model });
      const vectors = await Promise.all(body.input.map((text) => stub.script.embed(text)));
      response.writeHead(vectors[0] instanceof Misbehaviour ? vectors[0].answer.status : 200, {
        "content-type": "application/json",
      });
      return response.end(
        JSON.stringify({
          data: vectors.map((embedding, index) => ({ index, embedding })),
          usage: { prompt_tokens: 1 },
        }),
      );
    }
    const { messages, response_format, model } = body;
    // Without a response format, the schema is the prompt's last line.
    const {
      schema = {},
      title,
      name = title,
    } = response_format?.json_schema ?? JSON.parse(messages[0].content.split("\n").at(-1));
    const input = JSON.parse(messages[1].content);
    const call = {
      name,
      input,
      model,
      instructions: messages[0].content,
      body,
      tokens: Math.ceil(JSON.stringify(messages).length / 4),
      key: request.headers.authorization?.replace("Bearer ", ""),
      at: Date.now(),
      closedAt: null,
    };
    response.on("close", () => (call.closedAt = Date.now()));
    (SWEEP.includes(call.name) ? stub.swept : stub.calls).push(call);
    stub.mostInFlight = Math.max(stub.mostInFlight, ++stub.inFlight);
    const isValid = request.url === "/v1/chat/completions" && isStrict(schema);
    const reply = isValid ? await stub.script[name](input, call) : new Misbehaviour({ status: 400 });
    stub.inFlight--;
    const {
      status = 200,
      headers = {},
      hangs = false,
      message = `Scripted to answer ${status}.`,
      content = JSON.stringify(reply),
      finishReason = "stop",
      promptTokens = call.tokens,
    } = reply instanceof Misbehaviour ? reply.answer : {};
    const usage = { prompt_tokens: promptTokens, completion_tokens: Math.ceil(content.length / 4) };
    const completion = {
      choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: finishReason }],
      usage,
    };
    response.writeHead(status, { "content-type": "application/json", ...headers });
    if (hangs) return response.write('{"choices":');
    response.end(JSON.stringify(status === 200 ? completion : { error: { message } }));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return Object.assign(stub, {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    callsTo: (name: string) => [...stub.calls, ...stub.swept].filter((call) => call.name === name),
    reset: () => Object.assign(stub, { script: { ...DUTIFUL }, calls: [], swept: [], mostInFlight: 0, hangUps: 0 }),
    /** Makes calls of one kind wait until the returned function is called. */
    hold(name: string) {
      const answer = stub.script[name];
      let release: () => void;
      const released = new Promise<void>((resolve) => (release = resolve));
      stub.script[name] = (...given) => released.then(() => answer(...given));
      return release;
    },
    close: () => {
      server.closeAllConnections();
      return once(server.close(), "close");
    },
  });
}
