const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** The items whose name holds every typed word. One of exactly that name comes first, so Enter never picks a longer one. */
export function matchWords<Item>(items: readonly Item[], nameOf: (item: Item) => string, typed: string) {
  const whole = folded(typed.trim());
  if (!whole) return [...items];
  const words = whole.split(/\s+/);
  return items
    .map((item) => ({ item, name: folded(nameOf(item)) }))
    .filter(({ name }) => words.every((word) => name.includes(word)))
    .sort((a, b) => Number(b.name === whole) - Number(a.name === whole))
    .map(({ item }) => item);
}
