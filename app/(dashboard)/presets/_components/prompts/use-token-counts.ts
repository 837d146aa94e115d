import { hashKey, keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import type { PresetPrompt } from "@/server/context/preset/preset-schema.ts";
import { markerHelp } from "./slots.ts";

/** Tokens by prompt id. The server counts them, because the tokenizer weighs megabytes. */
export function useTokenCounts(spaceId: string, prompts: PresetPrompt[]) {
  const trpc = useTRPC();
  const options = useMemo(() => {
    const texts = prompts.filter(({ id }) => !markerHelp(id)).map(({ id, content }) => ({ id, content }));
    // Sorted, so that moving a prompt asks for nothing new.
    const input = { spaceId, prompts: texts.sort((a, b) => (a.id < b.id ? -1 : 1)) };
    const query = trpc.presets.countTokens.queryOptions(input, {
      placeholderData: keepPreviousData,
      gcTime: 0,
    });
    // Otherwise every render would hash all the texts again.
    return { ...query, queryHash: hashKey(query.queryKey) };
  }, [trpc, spaceId, prompts]);
  return useQuery(options).data;
}
