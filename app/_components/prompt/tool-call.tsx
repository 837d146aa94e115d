import { Wrench } from "lucide-react";
import type { Block } from "./zones.ts";

export function ToolCall({ call }: { call: Block["toolCalls"][number] }) {
  return (
    <div className="rounded-md border bg-sidebar p-2.5">
      <p className="mb-1.5 flex items-center gap-1.5 font-medium text-xs">
        <Wrench className="size-3.5 text-muted-foreground" />
        {call.name}
      </p>
      <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-3 gap-y-1">
        <dt className="text-muted-foreground text-xs">Asked</dt>
        <dd className="wrap-anywhere whitespace-pre-wrap font-mono text-code">{call.input}</dd>
        <dt className="text-muted-foreground text-xs">Got</dt>
        <dd className="wrap-anywhere whitespace-pre-wrap font-mono text-code">{call.output}</dd>
      </dl>
    </div>
  );
}
