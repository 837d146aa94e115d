"use client";

import type { ComponentProps } from "react";
import { useController } from "react-hook-form";
import { Field } from "@/app/_components/field.tsx";
import { Card, CardContent } from "@/app/_components/ui/card.tsx";
import { useFieldControl } from "@/app/_components/ui/field-control.ts";
import { Switch } from "@/app/_components/ui/switch.tsx";
import { PACE_SCALE } from "@/server/runs/pacing/pacing-schema.ts";
import { cutAt, planPace } from "@/server/runs/pacing/plan-pace.ts";
import type { SectionProps } from "./section-props.ts";

const SAID = "How was the market today?";
const REPLY = "Oh, it was packed today! I got the last of the plums, though. Do you want some?";

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

export function PacingCard({ form }: SectionProps) {
  const { value: pacing, onChange } = useController({ control: form.control, name: "pacing" }).field;
  return (
    <Card>
      <CardContent className="space-y-5">
        <Field
          inline
          label="Human pacing"
          help="Takes time to read and type, and sends a reply as several short messages. It is quicker when a message sounds urgent."
        >
          <Switch checked={pacing.enabled} onCheckedChange={(enabled) => onChange({ ...pacing, enabled })} />
        </Field>
        {pacing.enabled && (
          <>
            <Field label="Time taken">
              <div className="flex items-center gap-3 text-muted-foreground text-xs">
                Quick
                <Slider
                  {...PACE_SCALE}
                  value={pacing.scale}
                  aria-valuetext={`${pacing.scale} times the usual`}
                  onChange={({ target }) => onChange({ ...pacing, scale: target.valueAsNumber })}
                />
                Slow
                <span className="w-10 text-right text-foreground tabular-nums">{pacing.scale}×</span>
              </div>
            </Field>
            <Example scale={pacing.scale} />
          </>
        )}
      </CardContent>
    </Card>
  );
}

function Slider(props: ComponentProps<"input">) {
  return <input type="range" className="h-6 min-w-0 flex-1 accent-primary" {...useFieldControl(props)} />;
}

function Example({ scale }: { scale: number }) {
  const { readingMs, parts } = planPace(SAID, REPLY, scale);
  const texts = cutAt(
    REPLY,
    parts.map(({ end }) => end),
  );
  const arrival = (index: number) =>
    parts.slice(0, index + 1).reduce((ms, { typingMs }) => ms + typingMs, readingMs);
  return (
    <figure className="space-y-1.5 rounded-lg bg-muted p-3">
      <figcaption className="text-muted-foreground text-xs">
        For example, it reads “{SAID}” for {seconds(readingMs)}, then sends:
      </figcaption>
      {texts.map((text, index) => (
        <div key={text} className="flex items-center justify-between gap-3">
          <span className="rounded-2xl rounded-tl-md border bg-card px-3 py-1.5">{text}</span>
          <span className="shrink-0 text-muted-foreground text-xs tabular-nums">
            at {seconds(arrival(index))}
          </span>
        </div>
      ))}
    </figure>
  );
}
