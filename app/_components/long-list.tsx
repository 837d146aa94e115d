"use client";

import { type ReactNode, useState } from "react";
import { Button } from "./ui/button.tsx";
import { cn } from "./ui/cn.ts";
import { Input } from "./ui/input.tsx";
import { matchWords } from "./ui/match-words.ts";

const AT_A_TIME = 20;

interface LongListProps<Item> {
  items: readonly Item[];
  nameOf: (item: Item) => string;
  /** Of the search box: "Find a server". */
  label: string;
  /** It reaches from edge to edge of a card. */
  inCard?: boolean;
  children: (shown: Item[]) => ReactNode;
}

/** A short list is left as it is. A long one gets a search box, and is shown a part at a time. */
export function LongList<Item>({ items, nameOf, label, inCard, children }: LongListProps<Item>) {
  const [search, setSearch] = useState("");
  const [most, setMost] = useState(AT_A_TIME);
  const matches = matchWords(items, nameOf, search);
  const shown = matches.slice(0, most);
  const isLong = items.length > AT_A_TIME || search !== "";

  return (
    <>
      {isLong && (
        <div className={inCard ? "px-4 pb-3 sm:px-5" : "pb-2"}>
          <Input
            type="search"
            aria-label={label}
            placeholder={`${label}…`}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
            // Enter would submit a form around it.
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
          />
        </div>
      )}
      {shown.length > 0 && children(shown)}
      {isLong && (
        <div
          className={cn(
            "flex items-center justify-between gap-3",
            inCard ? "border-t px-4 py-3 sm:px-5" : "pt-2",
          )}
        >
          <p role="status" className="text-muted-foreground tabular-nums">
            {matches.length > 0
              ? `${shown.length} of ${matches.length.toLocaleString("en")}`
              : "Nothing matches."}
          </p>
          {matches.length > most && (
            <Button size="sm" onClick={() => setMost(most + 5 * AT_A_TIME)}>
              Show more
            </Button>
          )}
        </div>
      )}
    </>
  );
}
