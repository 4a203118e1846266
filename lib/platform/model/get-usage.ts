import { db } from "../db";

export type Usage = { readonly calls: number; readonly inputTokens: number; readonly outputTokens: number };

export async function getUsage(spaceId: string, sourceId?: string): Promise<Usage> {
  const { _count, _sum } = await db().modelCall.aggregate({
    where: { spaceId, sourceId },
    _count: true,
    _sum: { inputTokens: true, outputTokens: true },
  });
  return { calls: _count, inputTokens: _sum.inputTokens ?? 0, outputTokens: _sum.outputTokens ?? 0 };
}
