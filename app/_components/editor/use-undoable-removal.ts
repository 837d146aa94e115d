import { useEffect, useRef } from "react";
import { toast } from "sonner";
import { same } from "./use-editor.ts";

/** Removes an item from a form's list. Undo puts it back into the list as it is by then. */
export function useUndoableRemoval<Item>(items: Item[], onChange: (items: Item[]) => void) {
  const latest = useRef<{ items: Item[]; onChange: typeof onChange }>(null);
  const offers = useRef<(string | number)[]>([]);
  useEffect(() => {
    latest.current = { items, onChange };
  });
  // Once the list is off the screen, nothing keeps `latest` true.
  useEffect(
    () => () => {
      for (const offer of offers.current) toast.dismiss(offer);
    },
    [],
  );

  return (index: number, name: string) => {
    const removed = items.slice(index, index + 1);
    const copies = (list: Item[]) => list.filter((item) => same(item, removed[0])).length;
    onChange(items.toSpliced(index, 1));
    function undo() {
      const now = latest.current;
      // Discarding the form's changes has brought it back already.
      if (now && copies(now.items) < copies(items)) now.onChange(now.items.toSpliced(index, 0, ...removed));
    }
    offers.current.push(
      toast(`${name} was removed.`, { duration: 15_000, action: { label: "Undo", onClick: undo } }),
    );
  };
}
