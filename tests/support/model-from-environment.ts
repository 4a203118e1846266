/** The settings of the model that the environment names, if it names one. Read them before a scratch database clears them. */
export function readModelSettings() {
  const named = /^(?:OPENAI_|IBID_(?:M|EXTRACT_WORKERS|COMPILE_BATCHES))/;
  const settings = Object.fromEntries(Object.entries(process.env).filter(([name]) => named.test(name)));
  return settings.OPENAI_BASE_URL || settings.OPENAI_API_KEY ? settings : null;
}
