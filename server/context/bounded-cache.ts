/** Forgets the entry that was used longest ago once it holds more than `limit`. */
export function boundedCache<Value>(limit: number) {
  const entries = new Map<string, Value>();
  function set(key: string, value: Value) {
    entries.delete(key);
    entries.set(key, value);
    if (entries.size > limit) entries.delete(entries.keys().next().value ?? key);
    return value;
  }
  function get(key: string) {
    const value = entries.get(key);
    return value === undefined ? undefined : set(key, value);
  }
  return { get, set };
}
