/** "fail" is for what keeps Ibid from working; "warn" for what an operator should know of. */
export type Finding = readonly [verdict: "ok" | "warn" | "fail", topic: string, text: string];
