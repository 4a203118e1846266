/** One value for the whole process, made on first use, even where Next has bundled a module several times. */
export function oncePerProcess<T>(name: string, make: () => T): () => T {
  const key = Symbol.for(`ibid.${name}`);
  const store = globalThis as { [key: symbol]: T | undefined };
  return () => {
    store[key] ??= make();
    return store[key];
  };
}
