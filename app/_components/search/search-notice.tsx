"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Alert } from "@/app/_components/ui/alert.tsx";

const NOTICES = {
  off: ["neutral", "Search goes by words alone, because embeddings are off."],
  starting: ["info", "Search goes by words alone until the embedding model is ready."],
  indexing: ["info", "Some memories can be found only by their words until their embeddings are made."],
  slow: ["warning", "Search has been going by words alone, because the embedding model is too slow."],
  paused: ["warning", "New memories can be found only by their words, because a budget is used up."],
  failed: ["warning", "Search goes by words alone, because the embedding model is not working."],
} as const;

/** Tells staff when memories are not being searched by meaning. */
export function SearchNotice({ className }: { className?: string }) {
  const { space } = useCurrentSpace();
  const { data } = useQuery(
    useTRPC().embeddings.state.queryOptions(space ? { spaceId: space.id } : skipToken, {
      refetchInterval: 10_000,
    }),
  );
  if (!data || data.state === "ready") return null;
  const [tone, sentence] = NOTICES[data.state];
  return (
    <Alert tone={tone} className={className}>
      {sentence}{" "}
      {data.canChange ? (
        <Link href="/models#embeddings" className="link">
          Open the embedding settings
        </Link>
      ) : (
        tone !== "info" && "The owner of this installation can change that."
      )}
    </Alert>
  );
}
