import { count } from "@/app/_components/prompt/quantities.ts";
import { isUnderWay, type Listed } from "./listed.ts";

function describe({ stage, done, parts }: Listed, sent: number | undefined) {
  if (sent !== undefined) return { words: "Sending the new file…", share: sent };
  if (stage === "reading") return { words: "Reading…", share: undefined };
  const soFar = `${count(done)} of ${count(parts)} parts`;
  const words = stage === "indexing" ? `Indexing: ${soFar}` : `In use. Learning its meaning: ${soFar}`;
  return { words, share: done / parts };
}

/** `sent` is the share of a replacement that has gone. */
export function Progress({ document, sent }: { document: Listed; sent?: number }) {
  if (sent === undefined && !isUnderWay(document)) return null;
  const { words, share } = describe(document, sent);
  return (
    <label className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted-foreground text-xs tabular-nums">
      <progress value={share} className="h-2 w-48 accent-primary" />
      {words}
    </label>
  );
}
