"use client";

import { arrayMove } from "@dnd-kit/sortable";
import { ArrowDown, ArrowUp, ChevronRight, Plus, Trash2 } from "lucide-react";
import { memo, useState } from "react";
import { patternProblem } from "@/server/context/regex/pattern.ts";
import { type RegexScript, regexScriptSchema } from "@/server/context/regex/regex-schema.ts";
import { newId } from "../editor/new-id.ts";
import { useUndoableRemoval } from "../editor/use-undoable-removal.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { cn } from "../ui/cn.ts";
import { Switch } from "../ui/switch.tsx";
import { ScriptFields } from "./script-fields.tsx";

interface RegexScriptsProps {
  value: RegexScript[];
  onChange: (value: RegexScript[]) => void;
}

export function RegexScripts({ value, onChange }: RegexScriptsProps) {
  // By position, since the scripts of an imported file need not have ids of their own.
  const [open, setOpen] = useState<number | null>(null);
  const remove = useUndoableRemoval(value, onChange);

  function add() {
    onChange([
      ...value,
      regexScriptSchema.parse({ id: newId(), name: "New script", placements: ["persona"] }),
    ]);
    setOpen(value.length);
  }

  function move(from: number, to: number) {
    onChange(arrayMove(value, from, to));
    setOpen(to);
  }

  return (
    <div className="space-y-3">
      <ol aria-label="Regex scripts" className="divide-y rounded-lg border empty:hidden">
        {value.map((script, index) => {
          const name = script.name || "Unnamed script";
          const isOpen = open === index;
          const change = (changed: RegexScript) => onChange(value.with(index, changed));
          return (
            <li key={`${script.id}:${value.findIndex(({ id }) => id === script.id) === index ? "" : index}`}>
              <div className="flex items-center gap-2 px-3 py-1.5">
                <button
                  type="button"
                  aria-expanded={isOpen}
                  className="flex h-7 min-w-0 flex-1 items-center gap-1.5 rounded-sm text-left font-medium"
                  onClick={() => setOpen(isOpen ? null : index)}
                >
                  <ChevronRight
                    className={cn(
                      "size-4 shrink-0 text-muted-foreground transition-transform",
                      isOpen && "rotate-90",
                    )}
                  />
                  <span className="truncate">{name}</span>
                </button>
                {script.macros === "literal" && <CannotRun find={script.find} />}
                <Switch
                  aria-label={`Use ${name}`}
                  checked={script.enabled}
                  onCheckedChange={(enabled) => change({ ...script, enabled })}
                />
              </div>
              {isOpen && (
                <div className="space-y-5 border-t p-3">
                  <ScriptFields value={script} onChange={change} />
                  <div className="flex flex-wrap gap-2">
                    <Button size="sm" disabled={index === 0} onClick={() => move(index, index - 1)}>
                      <ArrowUp />
                      Run earlier
                    </Button>
                    <Button
                      size="sm"
                      disabled={index === value.length - 1}
                      onClick={() => move(index, index + 1)}
                    >
                      <ArrowDown />
                      Run later
                    </Button>
                    <Button
                      size="sm"
                      variant="ghost"
                      className="ml-auto"
                      onClick={() => {
                        remove(index, name);
                        setOpen(null);
                      }}
                    >
                      <Trash2 />
                      Remove script
                    </Button>
                  </div>
                </div>
              )}
            </li>
          );
        })}
      </ol>
      <Button onClick={add}>
        <Plus />
        Add a script
      </Button>
    </div>
  );
}

/** Memoised, because the form around it renders at every key, and may hold a thousand patterns. */
const CannotRun = memo(function CannotRun({ find }: { find: string }) {
  return patternProblem(find) && <Badge tone="warning">Cannot run</Badge>;
});
