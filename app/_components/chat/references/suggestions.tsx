"use client";

import { Drama } from "lucide-react";
import { cn } from "../../ui/cn.ts";
import { floatingSurface, optionSurface } from "../../ui/surfaces.ts";
import { KIND_LOOKS } from "./kinds.ts";
import type { Completion } from "./use-completion.ts";

const LOOKS = { ...KIND_LOOKS, persona: { icon: Drama, help: "Ask them to answer" } };
const PLACE = "absolute bottom-full left-0 mb-2 w-full max-w-md";
const reveal = (option: HTMLElement | null) => void option?.scrollIntoView({ block: "nearest" });

/** Floats above the composer. */
export function Suggestions({ completion }: { completion: Completion }) {
  const { id, suggestions, active, take, note } = completion;
  return (
    <div className="relative">
      <p
        aria-live="polite"
        className={note ? cn(floatingSurface, PLACE, "px-3 py-2 text-muted-foreground") : "sr-only"}
      >
        {note ??
          (suggestions.length > 0 &&
            `Suggestions: ${suggestions.length}. Enter takes one, and Escape closes them.`)}
      </p>
      {suggestions.length > 0 && (
        <div
          id={id}
          role="listbox"
          aria-label="References"
          tabIndex={0}
          className={cn(floatingSurface, PLACE, "max-h-64 overflow-y-auto p-1")}
          onMouseDown={(event) => event.preventDefault()}
        >
          {suggestions.map((suggestion, index) => {
            const { icon: Icon, help } = LOOKS[suggestion.kind];
            return (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the keys are handled by the field, which keeps the focus.
              <div
                key={suggestion.label}
                id={`${id}-${index}`}
                ref={index === active ? reveal : undefined}
                role="option"
                tabIndex={-1}
                aria-selected={index === active}
                data-selected={index === active}
                className={cn(optionSurface, "hover:bg-hover")}
                onClick={() => take(suggestion)}
              >
                <Icon />
                <span className="wrap-anywhere font-medium">{suggestion.label}</span>
                {suggestion.text.startsWith(suggestion.label) && (
                  <span className="min-w-0 flex-1 truncate text-right text-muted-foreground text-xs">
                    {help}
                  </span>
                )}
              </div>
            );
          })}
        </div>
      )}
    </div>
  );
}
