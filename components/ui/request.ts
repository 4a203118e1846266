/** A call to Ibid's own API. It fails with the server's explanation. */
export async function request<T>(method: string, url: string, body: FormData | object = {}): Promise<T> {
  const init =
    body instanceof FormData
      ? { body }
      : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(url, { method, ...init }).catch(() => {
    throw new Error("Ibid's server cannot be reached.");
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(answer?.error?.message ?? `The server answered ${response.status}.`);
  return answer;
}
