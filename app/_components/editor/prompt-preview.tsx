"use client";

import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { LoaderCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type RouterInputs, useTRPC } from "@/app/_api/trpc.tsx";
import { Field } from "../field.tsx";
import { PromptView } from "../prompt/prompt-view.tsx";
import { QueryView } from "../query-view.tsx";
import { Alert } from "../ui/alert.tsx";
import { Card, CardContent, CardHeader } from "../ui/card.tsx";
import { Input } from "../ui/input.tsx";
import { ScrollRegion } from "../ui/scroll-region.tsx";
import { BlockMark, useChangedBlock } from "./changed-block.tsx";
import { useDebounced } from "./use-debounced.ts";

const OPENER = "Hello!";

interface PromptPreviewProps {
  /** What the form holds now, or undefined while that is not valid. */
  draft: Omit<RouterInputs["runs"]["preview"], "message"> | undefined;
  /** The block whose form is open. */
  selectedKey?: string;
  /** More controls for what to preview. */
  children?: ReactNode;
}

export function PromptPreview({ draft, selectedKey, children }: PromptPreviewProps) {
  const [message, setMessage] = useState("");
  const input = useDebounced(draft && { ...draft, message: message.trim() || OPENER });
  const preview = useQuery(
    useTRPC().runs.preview.queryOptions(input ?? skipToken, { placeholderData: keepPreviousData, gcTime: 0 }),
  );
  const changedKey = useChangedBlock(preview.data?.blocks);

  return (
    <Card role="region" aria-label="Preview" className="flex min-h-0 flex-col">
      <CardHeader
        title="Preview"
        description={`What ${preview.data?.modelName ?? "the model"} would be sent, unsaved changes included.`}
        action={
          <span className="mt-0.5 size-4">
            {preview.isFetching && <LoaderCircle className="size-4 animate-spin text-muted-foreground" />}
          </span>
        }
      />
      <CardContent className="space-y-3">
        {children}
        <Field label="Try a message">
          <Input
            value={message}
            onChange={(event) => setMessage(event.target.value)}
            placeholder={OPENER}
            maxLength={32_000}
          />
        </Field>
        {!draft && <Alert tone="warning">The preview is paused until the marked fields are fixed.</Alert>}
      </CardContent>
      <ScrollRegion data-preview-pane className="overflow-y-auto rounded-t-none border-t p-4 sm:px-5">
        <QueryView query={preview}>
          {(prompt) => (
            <PromptView
              prompt={prompt}
              textFirst
              sourceOf={({ key }) => (
                <span className="flex gap-2">
                  {key === selectedKey && <BlockMark tone="primary">Selected</BlockMark>}
                  {key === changedKey && <BlockMark tone="success">Just changed</BlockMark>}
                </span>
              )}
            />
          )}
        </QueryView>
      </ScrollRegion>
    </Card>
  );
}
