"use client";

import { Undo2 } from "lucide-react";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { TextDiff } from "@/app/_components/text-diff.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { useModerate } from "../use-moderate.ts";
import { byWhom, type Detail, REASONS } from "../wording.ts";
import { Section } from "./section.tsx";

export function History({ spaceId, memory: { history } }: { spaceId: string; memory: Detail }) {
  const { undo } = useModerate(spaceId);
  const latest = history.find(({ undone, reason }) => !undone && reason !== "undone");
  return (
    <Section title="History">
      {history.length === 0 && <p className="text-muted-foreground">It has never been changed.</p>}
      <ol className="space-y-3 empty:hidden">
        {history.map((line) => (
          <li key={line.id} className="flex items-start gap-3">
            <div className="wrap-anywhere min-w-0 flex-1">
              <p className="text-muted-foreground">
                <span className="font-medium text-foreground">{REASONS[line.reason]}</span> {byWhom(line.by)}
                {line.others > 0 && `, with ${line.others.toLocaleString("en")} more`} ·{" "}
                <RelativeTime date={line.at} />
              </p>
              {line.oldText !== null ? (
                <p className="whitespace-pre-wrap">
                  <TextDiff before={line.oldText} after={line.text} />
                </p>
              ) : (
                line.reason === "saved" && <p>{line.text}</p>
              )}
            </div>
            {line.undone && <Badge>Undone</Badge>}
            {line === latest && line.canUndo && line.reason !== "saved" && (
              <Button
                size="sm"
                loading={undo.isPending}
                onClick={() => undo.mutate({ spaceId, batchId: line.batchId })}
              >
                <Undo2 />
                {line.others > 0 ? "Undo all" : "Undo"}
              </Button>
            )}
          </li>
        ))}
      </ol>
    </Section>
  );
}
