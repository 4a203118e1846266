const MAX_REMEMBERED = 5000;

/** Keeps a pure function's recent results. Every claim under a heading asks about that heading again. */
export function remember<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (known.size >= MAX_REMEMBERED) known.clear();
    if (!known.has(text)) known.set(text, compute(text));
    return known.get(text) as T;
  };
}
