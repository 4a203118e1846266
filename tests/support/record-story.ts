// `npm run record`: plays the story of tests/fixtures/story with the model that the environment names, and stores its replies.
import { writeFileSync } from "node:fs";
import OpenAI from "openai";
import { Agent, fetch } from "undici";
import { readModelSettings } from "./model-from-environment";
import { startModelStub } from "./model-stub";
import { keyOf, playStory, RECORDING, STAGES } from "./recorded-story";
import { withPipeline } from "./scratch-database";

const model = readModelSettings();
if (!model) {
  console.error("Set OPENAI_BASE_URL or OPENAI_API_KEY, and IBID_MODEL. See docs/models.md.");
  process.exit(1);
}
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
const client = new OpenAI({
  apiKey: model.OPENAI_API_KEY ?? "none",
  baseURL: model.OPENAI_BASE_URL,
  timeout: 3_600_000,
  fetch,
  fetchOptions: { dispatcher },
});
const replies = {};
const stub = await startModelStub();
for (const name of STAGES)
  stub.script[name] = async (_input, call) => {
    const { max_tokens: _limit, ...body } = call.body;
    const { choices } = await client.chat.completions.create(body);
    return (replies[keyOf(call)] = JSON.parse(choices[0].message.content));
  };
const { scores, passed } = await withPipeline(playStory, { ...model, OPENAI_BASE_URL: stub.url });
const lines = Object.keys(replies)
  .sort()
  .map((key) => `${JSON.stringify(key)}: ${JSON.stringify(replies[key])}`);
writeFileSync(RECORDING, `{\n${lines.join(",\n")}\n}\n`);
console.log(`Recorded ${lines.length} replies.`, scores, "The verifier passed:", passed);
process.exit();
