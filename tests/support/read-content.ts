const pick = (object: object, fields: string) =>
  Object.fromEntries(fields.split(" ").map((field) => [field, object[field]]));

/** What a space holds, in the public fields that a later release must keep. */
export async function readContent(client) {
  const sources = [];
  for (const source of await client.list("sources")) {
    const text = source.status === "done" ? await client.get(`sources/${source.id}/text`) : null;
    sources.push({ ...pick(source, "id name date status"), text });
  }
  const claims = (await client.list("claims")).map((claim) => ({
    ...pick(claim, "id kind text status validFrom validTo"),
    evidence: claim.evidence.map((evidence) => pick(evidence, "sourceId quote start end")),
  }));
  const articles = (await client.articles()).map((article) => ({
    ...pick(article, "slug title type version links"),
    cited: article.citations.map(({ claimId }) => claimId),
  }));
  return { sources, claims, articles };
}
