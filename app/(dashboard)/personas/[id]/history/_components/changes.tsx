"use client";

import { ArrowRight } from "lucide-react";
import { memo } from "react";
import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import { Avatar } from "@/app/_components/avatar.tsx";
import { TextDiff } from "@/app/_components/text-diff.tsx";

interface ChangesProps {
  changes: RouterOutputs["personas"]["version"]["changes"];
  whenNone: string;
}

export const Changes = memo(function Changes({ changes, whenNone }: ChangesProps) {
  if (changes.length === 0) return <p className="text-muted-foreground">{whenNone}</p>;
  return (
    <dl className="space-y-4">
      {changes.map(({ field, label, before, after }) => (
        <div key={field} className="space-y-1.5">
          <dt className="font-medium">{label}</dt>
          {field === "avatarId" ? (
            <dd className="flex items-center gap-3 text-muted-foreground">
              <Picture url={before} />
              <ArrowRight role="img" aria-label="becomes" className="size-4" />
              <Picture url={after} />
            </dd>
          ) : (
            <dd className="wrap-anywhere whitespace-pre-wrap rounded-lg border p-3 font-mono text-[0.8125rem] leading-relaxed">
              <TextDiff before={before} after={after} />
            </dd>
          )}
        </div>
      ))}
    </dl>
  );
});

const Picture = ({ url }: { url: string }) =>
  url ? <Avatar name="Picture" src={url} size="xl" /> : "No picture";
