import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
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
      replyTokens?: number;
      /** The whole body, as some server writes it. A string is sent as a web page. */
      body?: object | string;
      /** Closes the connection with no answer. */
      drops?: boolean;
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

function send(response: ServerResponse, answer: Misbehaviour["answer"], success: object) {
  const { status = 200, headers = {}, message = `Scripted to answer ${status}.`, hangs, drops } = answer;
  const { body = status === 200 ? success : { error: { message } } } = answer;
  if (drops) return response.destroy();
  response.writeHead(status, {
    "content-type": typeof body === "string" ? "text/html" : "application/json",
    ...headers,
  });
  if (hangs) return response.write('{"choices":');
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

/**
 * An OpenAI-compatible server on loopback. Assign to `script` to change its answers. The script answers probes too, but
 * they are listed in `probes`, and the sweep's requests in `swept`. `calls` has the rest.
 */
export async function startModelStub(port = 0) {
  const stub = { script: { ...DUTIFUL }, calls: [], swept: [], probes: [], inFlight: 0, mostInFlight: 0, hangUps: 0 };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const isProbe = "x-ibid-probe" in request.headers;
    response.on("close", () => (stub.hangUps += Number(!response.writableEnded)));
    if (request.url === "/v1/embeddings") {
      (isProbe ? stub.probes : stub.calls).push({ name: "embed", input: body.input, model: body.model });
      const vectors = await Promise.all(body.input.map((text) => stub.script.embed(text)));
      const data = vectors.map((embedding, index) => ({ index, embedding }));
      const answer = vectors.find((one) => one instanceof Misbehaviour)?.answer ?? {};
      return send(response, answer, { data, usage: { prompt_tokens: 1 } });
    }
    const { messages, response_format, model } = body;
    // Without a response format, the schema is the prompt's last line.
    const {
      schema = {},
      title,
      name = title,
    } = response_format?.json_schema ?? JSON.parse(messages[0].content.split("\n").at(-1));
    const { content: given } = messages[1];
    const input = JSON.parse(given[0].text ?? given);
    const call = {
      name,
      input,
      picture: given[1].image_url?.url,
      model,
      instructions: messages[0].content,
      body,
      isProbe,
      tokens: Math.ceil(JSON.stringify(messages).length / 4),
      key: request.headers.authorization?.replace("Bearer ", ""),
      at: Date.now(),
      closedAt: null,
    };
    response.on("close", () => (call.closedAt = Date.now()));
    (isProbe ? stub.probes : SWEEP.includes(call.name) ? stub.swept : stub.calls).push(call);
    stub.mostInFlight = Math.max(stub.mostInFlight, ++stub.inFlight);
    const isValid = request.url === "/v1/chat/completions" && isStrict(schema);
    const run = async () => (isValid ? stub.script[name](input, call) : new Misbehaviour({ status: 400 }));
    // A script need not expect the empty input of a probe.
    const reply = await (isProbe ? run().catch(() => ({})) : run());
    stub.inFlight--;
    const answer = reply instanceof Misbehaviour ? reply.answer : {};
    const { content = JSON.stringify(reply), finishReason = "stop", promptTokens = call.tokens } = answer;
    const written = Math.min(Math.ceil(content.length / 4), body.max_tokens ?? Infinity);
    send(response, answer, {
      choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: finishReason }],
      usage: { prompt_tokens: promptTokens, completion_tokens: answer.replyTokens ?? written },
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return Object.assign(stub, {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    callsTo: (name: string) => [...stub.calls, ...stub.swept].filter((call) => call.name === name),
    reset: () =>
      Object.assign(stub, { script: { ...DUTIFUL }, calls: [], swept: [], probes: [], mostInFlight: 0, hangUps: 0 }),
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
