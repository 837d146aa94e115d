import { BookOpen, Brain, FileIcon, ListOrdered, MessagesSquare, Package, X } from "lucide-react";
import Link from "next/link";
import { inSpace } from "@/app/_api/use-current-space.ts";
import { Avatar } from "@/app/_components/avatar.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { audienceOf, type DroppedFile } from "./dropped-file.ts";
import { FileChoices } from "./file-choices.tsx";
import { FileReport } from "./file-report.tsx";
import { PlanView } from "./plan-view.tsx";
import type { ImportQueue } from "./use-import-queue.ts";

const RESULTS = {
  card: { section: "/personas", noun: "persona", Icon: FileIcon },
  preset: { section: "/presets", noun: "preset", Icon: ListOrdered },
  lorebook: { section: "/lore", noun: "lorebook", Icon: BookOpen },
  chat: { section: "/chat", noun: "chat", Icon: MessagesSquare },
  memories: { section: "/memory", noun: "memories", Icon: Brain },
  configuration: { section: "/settings", noun: "settings", Icon: Package },
};

const unbroken = (count: string) => count.replaceAll(" ", "\u00a0");

/** Private memories are not in the moderators' browser. */
function pageOf(dropped: DroppedFile, section: string) {
  if (dropped.preview?.kind === "configuration") return section;
  if (dropped.preview?.kind !== "memories") return `${section}/${dropped.imported?.id}`;
  return audienceOf(dropped) === "private" ? "/privacy" : section;
}

interface FileCardProps {
  dropped: DroppedFile;
  queue: ImportQueue;
  space: { id: string; name: string };
}

export function FileCard({ dropped, queue, space }: FileCardProps) {
  const { key, file, progress, preview, error, imported } = dropped;
  const { section, noun, Icon } = RESULTS[preview?.kind ?? "card"];
  const name = (imported ?? preview ?? file).name;
  const plan = (imported ?? preview)?.plan;
  return (
    <li aria-label={file.name}>
      <Card className="space-y-4 p-4 sm:p-5">
        <div className="flex items-start gap-3">
          {preview?.kind === "card" ? (
            <Avatar name={name} src={preview.avatar} size="lg" />
          ) : (
            <div className="grid size-12 shrink-0 place-items-center rounded-xl border bg-muted text-muted-foreground">
              <Icon className="size-5" />
            </div>
          )}
          <div className="wrap-anywhere min-w-0 flex-1 space-y-0.5 self-center">
            <h2 className="font-semibold">{name}</h2>
            {preview && (
              <p className="text-muted-foreground">
                {[preview.format, ...preview.contents.map(unbroken)].join(" · ")}
              </p>
            )}
            {progress !== undefined && (
              <progress
                aria-label={preview ? "Importing" : "Reading"}
                // Once all is sent, nobody knows how long the rest takes.
                value={progress < 1 ? progress : undefined}
                className="h-2 w-full max-w-xs accent-primary"
              />
            )}
          </div>
          {!imported && (
            <Button
              variant="ghost"
              size="icon-sm"
              aria-label={`Remove ${file.name}`}
              disabled={queue.importing}
              onClick={() => queue.remove(key)}
            >
              <X />
            </Button>
          )}
        </div>
        {error && (
          <Alert
            tone="danger"
            title="Nothing of this file was imported"
            action={
              !preview && (
                <Button size="sm" onClick={() => queue.read(dropped)}>
                  Try again
                </Button>
              )
            }
          >
            {error}
          </Alert>
        )}
        {preview?.excerpt && !imported && <p className="wrap-anywhere line-clamp-2">{preview.excerpt}</p>}
        {preview && <FileReport outcomes={imported?.outcomes ?? []} notes={(imported ?? preview).notes} />}
        {preview && !imported && (
          <fieldset disabled={queue.importing} className="min-w-0 space-y-3 border-t pt-4">
            <FileChoices dropped={dropped} preview={preview} queue={queue} space={space} />
          </fieldset>
        )}
        {/* Below the choices, which change it and which a long plan would push out of sight. */}
        {plan && <PlanView plan={plan} done={Boolean(imported)} />}
        {imported && (
          <Button size="sm" asChild>
            <Link href={inSpace(pageOf(dropped, section), imported.space)}>Open the {noun}</Link>
          </Button>
        )}
      </Card>
    </li>
  );
}
