"use client";

import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";

interface ListEditorProps<Item> {
  title: string;
  description: string;
  /** What one item is called, in lower case. */
  noun: string;
  blank: Item;
  items: Item[];
  onChange: (items: Item[]) => void;
  error?: string;
  children: (item: Item, index: number, change: (item: Item) => void) => ReactNode;
}

const MOVES = [
  { direction: "up", step: -1, Icon: ArrowUp },
  { direction: "down", step: 1, Icon: ArrowDown },
];

/** An ordered list to add to, remove from and rearrange. The focus follows each change. */
export function ListEditor<Item>(props: ListEditorProps<Item>) {
  const { title, description, noun, blank, items, onChange, error, children } = props;
  const list = useRef<HTMLOListElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  const focus = (index: number, selector: string) =>
    list.current?.children[index]?.querySelector<HTMLElement>(selector)?.focus();

  function add() {
    flushSync(() => onChange([...items, blank]));
    focus(items.length, "input, textarea");
  }

  function move(item: Item, from: number, to: number, direction: string) {
    if (!(to in items)) return;
    onChange(items.toSpliced(from, 1).toSpliced(to, 0, item));
    focus(to, `[data-move=${direction}]`);
  }

  function remove(index: number) {
    onChange(items.toSpliced(index, 1));
    if (index === items.length - 1) addButton.current?.focus();
  }

  return (
    <Card>
      <CardHeader title={title} description={description} />
      <CardContent className="space-y-3">
        <ol ref={list} className="space-y-3 empty:hidden">
          {items.map((item, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: an item is its text and its place, and a row holds no state
            <li key={index} className="flex items-start gap-x-1.5 max-sm:flex-col max-sm:items-end">
              <div className="w-full min-w-0 flex-1">
                {children(item, index, (changed) => onChange(items.with(index, changed)))}
              </div>
              <div className="flex pt-1">
                {MOVES.map(({ direction, step, Icon }) => (
                  <Button
                    key={direction}
                    variant="ghost"
                    size="icon-sm"
                    data-move={direction}
                    aria-label={`Move ${noun} ${index + 1} ${direction}`}
                    // A disabled button would drop the focus when its item reaches the end.
                    aria-disabled={!(index + step in items)}
                    className="aria-disabled:opacity-40"
                    onClick={() => move(item, index, index + step, direction)}
                  >
                    <Icon />
                  </Button>
                ))}
                <Button
                  variant="ghost"
                  size="icon-sm"
                  aria-label={`Remove ${noun} ${index + 1}`}
                  onClick={() => remove(index)}
                >
                  <X />
                </Button>
              </div>
            </li>
          ))}
        </ol>
        {error && (
          <p role="alert" className="text-[0.8125rem] text-danger">
            {error}
          </p>
        )}
        <Button ref={addButton} size="sm" onClick={add}>
          <Plus />
          Add {noun}
        </Button>
      </CardContent>
    </Card>
  );
}
