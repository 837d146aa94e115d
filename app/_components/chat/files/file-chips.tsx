import { CircleAlert, FileText, LoaderCircle, X } from "lucide-react";
import Image from "next/image";
import type { ReactNode } from "react";
import { attachmentUrl } from "@/server/memory/attachments/attachment-schema.ts";
import { fileSize } from "../../documents/file-size.ts";
import { Button } from "../../ui/button.tsx";
import { LocalPreview } from "./local-preview.tsx";
import type { Uploads } from "./use-uploads.ts";

/** The files of the next message, above the composer. */
export function FileChips({ uploads: { ready, pending, remove, dismiss } }: { uploads: Uploads }) {
  if (ready.length + pending.length === 0) return null;
  return (
    <ul
      aria-label="Files for this message"
      className="mb-2 flex max-h-[25dvh] flex-wrap items-start gap-1.5 overflow-y-auto"
    >
      {pending.map(({ key, file, progress, error }) => (
        <Chip
          key={key}
          name={file.name}
          onRemove={() => dismiss(key)}
          icon={
            error ? (
              <CircleAlert className="text-danger" />
            ) : (
              <>
                <LocalPreview file={file} />
                <LoaderCircle className="relative animate-spin" />
              </>
            )
          }
        >
          {error ? (
            <p role="alert" className="text-danger">
              {error}
            </p>
          ) : (
            <p className="text-muted-foreground tabular-nums">
              {progress < 1 ? `${Math.round(progress * 100)}% sent` : "Reading…"}
            </p>
          )}
        </Chip>
      ))}
      {ready.map((file) => (
        <Chip
          key={file.id}
          name={file.name}
          onRemove={() => remove(file)}
          icon={
            file.isImage ? (
              <Image
                src={attachmentUrl(file.id)}
                alt=""
                width={48}
                height={48}
                className="size-12 rounded-md object-cover"
              />
            ) : (
              <FileText className="text-primary" />
            )
          }
        >
          <p className="text-muted-foreground">
            {[fileSize(file.bytes), file.note].filter(Boolean).join(" · ")}
          </p>
        </Chip>
      ))}
    </ul>
  );
}

interface ChipProps {
  name: string;
  icon: ReactNode;
  onRemove: () => void;
  children: ReactNode;
}

function Chip({ name, icon, onRemove, children }: ChipProps) {
  return (
    <li className="flex max-w-[min(100%,22rem)] items-center gap-1.5 rounded-lg border bg-card p-1 text-xs">
      <div className="relative grid size-12 shrink-0 place-items-center [&>svg]:size-5">{icon}</div>
      <div className="min-w-0">
        <p className="truncate font-medium">{name}</p>
        {children}
      </div>
      <Button
        variant="ghost"
        size="icon-sm"
        className="shrink-0"
        aria-label={`Remove ${name}`}
        onClick={onRemove}
      >
        <X />
      </Button>
    </li>
  );
}
