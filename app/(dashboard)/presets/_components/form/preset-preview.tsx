"use client";

import { useQuery } from "@tanstack/react-query";
import { useQueryState } from "nuqs";
import { memo } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { PromptPreview } from "@/app/_components/editor/prompt-preview.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { type Preset, presetSchema } from "@/server/context/preset/preset-schema.ts";

/** Memoised, because it may show hundreds of blocks while the form beside it renders at every key. */
export const PresetPreview = memo(function PresetPreview({
  spaceId,
  preset,
}: {
  spaceId: string;
  preset: Preset;
}) {
  const [chosen, choose] = useQueryState("persona");
  const [promptId] = useQueryState("prompt");
  const personas = useQuery(useTRPC().personas.list.queryOptions({ spaceId })).data ?? [];
  const personaId = personas.find(({ id }) => id === chosen)?.id;
  const valid = presetSchema.safeParse(preset).success;

  return (
    <PromptPreview
      draft={valid ? { scope: { spaceId }, preset, personaId } : undefined}
      selectedKey={promptId ? `preset:${promptId}` : undefined}
    >
      {personas.length > 1 && (
        <Field label="Preview with">
          <Select
            placeholder="The server’s main persona"
            value={personaId}
            onValueChange={choose}
            options={personas.map(({ id, name }) => ({ value: id, label: name }))}
          />
        </Field>
      )}
    </PromptPreview>
  );
});
