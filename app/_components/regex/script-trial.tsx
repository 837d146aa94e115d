"use client";

import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import type { RegexScript } from "@/server/context/regex/regex-schema.ts";
import { useDebounced } from "../editor/use-debounced.ts";
import { Field } from "../field.tsx";
import { Textarea } from "../ui/textarea.tsx";

/** The server runs the script, because a browser could not stop a pattern that never ends. */
export function ScriptTrial({ script: { find, replace, trim } }: { script: RegexScript }) {
  const [text, setText] = useState("");
  const spaceId = useCurrentSpace().spaces?.find(({ canAdminister }) => canAdminister)?.id;
  const input = useDebounced(
    spaceId && text ? { spaceId, script: { find, replace, trim }, text } : undefined,
  );
  const trial = useQuery(
    useTRPC().presets.tryScript.queryOptions(input ?? skipToken, {
      placeholderData: keepPreviousData,
      gcTime: 0,
    }),
  );
  const problem = text ? (trial.error?.message ?? trial.data?.problem ?? undefined) : undefined;

  return (
    <div className="space-y-2">
      <Field label="Try it on a text" error={problem} help="Macros stay as they are here.">
        <Textarea
          rows={1}
          maxLength={32_000}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      {text && trial.data && !problem && (
        <output
          aria-label="Result"
          className="wrap-anywhere line-clamp-12 whitespace-pre-wrap rounded-md bg-muted px-3 py-2 font-mono text-code"
        >
          {trial.data.text || "(nothing is left)"}
        </output>
      )}
    </div>
  );
}
