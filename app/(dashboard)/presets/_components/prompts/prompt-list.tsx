"use client";

import {
  closestCenter,
  DndContext,
  type Modifier,
  PointerSensor,
  useSensor,
  useSensors,
} from "@dnd-kit/core";
import { SortableContext, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, useEffect, useEffectEvent, useId, useRef, useState } from "react";
import type { PresetPrompt } from "@/server/context/preset/preset-schema.ts";
import { PromptRow, ROW_HEIGHT, type Row } from "./prompt-row.tsx";
import { nameOf } from "./slots.ts";

const STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};
const POINTER = { activationConstraint: { distance: 4 } };
const VERTICAL: Modifier[] = [({ transform }) => ({ ...transform, x: 0 })];
const silent = () => undefined;
const ACCESSIBILITY = {
  screenReaderInstructions: {
    draggable: "Press the up and down arrows, Page Up, Page Down, Home or End to move this prompt.",
  },
  // dnd-kit would read out ids. The list announces moves itself.
  announcements: { onDragStart: silent, onDragOver: silent, onDragEnd: silent, onDragCancel: silent },
};

interface PromptListProps {
  rows: Row[];
  selectedId: string | undefined;
  onOpen: (id: string) => void;
  onToggle: (prompt: PresetPrompt) => void;
  /** Moves a prompt to where another is now. */
  onMove: (id: string, toId: string) => void;
}

/** Renders only the rows in sight, and the one that is being moved. */
export function PromptList({ rows, selectedId, onOpen, onToggle, onMove }: PromptListProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const [heldId, setHeldId] = useState<string>();
  const [announcement, announce] = useState("");
  const ids = rows.map(({ prompt }) => prompt.id);
  const held = ids.indexOf(heldId ?? "");
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), held])]
        .filter((index) => index >= 0)
        .sort((a, b) => a - b),
  });

  const selected = ids.indexOf(selectedId ?? "");
  const reveal = useEffectEvent((index: number) => index >= 0 && virtualizer.scrollToIndex(index));
  useEffect(() => void reveal(selected), [selected]);

  function move(id: string, to: number) {
    const [moved, toId] = [rows[ids.indexOf(id)], ids[to]];
    if (!moved || toId === undefined || toId === id) return;
    onMove(id, toId);
    announce(`${nameOf(moved.prompt)} is now number ${to + 1} of ${rows.length}.`);
  }

  // dnd-kit's keyboard sensor steers by the rows on the screen, which are few of the list's.
  function moveByKey(event: KeyboardEvent, index: number, id: string) {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const to = Math.min(Math.max(index + step, 0), rows.length - 1);
    move(id, to);
    requestAnimationFrame(() => virtualizer.scrollToIndex(to));
  }

  return (
    <DndContext
      id={useId()}
      sensors={useSensors(useSensor(PointerSensor, POINTER))}
      collisionDetection={closestCenter}
      modifiers={VERTICAL}
      accessibility={ACCESSIBILITY}
      autoScroll={{ canScroll: (element) => element === scroller.current }}
      onDragStart={({ active }) => setHeldId(String(active.id))}
      onDragEnd={({ active, over }) => over && move(String(active.id), ids.indexOf(String(over.id)))}
    >
      <SortableContext items={ids} strategy={verticalListSortingStrategy}>
        <div ref={scroller} className="max-h-[min(30rem,33dvh)] overflow-y-auto [overflow-anchor:none]">
          <ol
            aria-label="Prompts"
            className="relative overflow-clip"
            style={{ height: virtualizer.getTotalSize() }}
          >
            {virtualizer.getVirtualItems().map(({ index }) => {
              const row = rows[index];
              if (!row) return null;
              const { id } = row.prompt;
              return (
                <PromptRow
                  key={id}
                  {...row}
                  index={index}
                  count={rows.length}
                  selected={index === selected}
                  onOpen={() => onOpen(id)}
                  onToggle={() => onToggle(row.prompt)}
                  onFocus={() => setHeldId(id)}
                  onMoveKey={(event) => moveByKey(event, index, id)}
                />
              );
            })}
          </ol>
        </div>
      </SortableContext>
      <p aria-live="polite" className="sr-only">
        {announcement}
      </p>
    </DndContext>
  );
}
