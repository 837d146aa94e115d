import { FileText } from "lucide-react";
import Image from "next/image";
import { attachmentUrl, type Uploaded } from "@/server/memory/attachments/attachment-schema.ts";
import { fileSize } from "../../documents/file-size.ts";

export function SentFiles({ files }: { files: readonly Uploaded[] }) {
  if (files.length === 0) return null;
  return (
    <ul aria-label="Files" className="mb-1.5 flex max-w-[85%] flex-wrap items-end justify-end gap-1.5">
      {files.map(({ id, name, bytes, isImage }) => (
        <li key={id} className="min-w-0 max-w-full">
          {isImage ? (
            <a href={attachmentUrl(id)} target="_blank" rel="noreferrer" className="block rounded-xl">
              {/* Its height is fixed, so that the conversation does not jump when it loads. */}
              <Image
                src={attachmentUrl(id)}
                alt={name}
                width={240}
                height={160}
                className="h-40 w-auto min-w-16 max-w-full rounded-xl border object-scale-down"
              />
            </a>
          ) : (
            <a
              href={attachmentUrl(id)}
              download
              className="flex items-center gap-2 rounded-xl border bg-card px-3 py-2 hover:bg-muted"
            >
              <FileText className="size-4 shrink-0 text-primary" />
              <span className="truncate">{name}</span>
              <span className="shrink-0 text-muted-foreground text-xs tabular-nums">{fileSize(bytes)}</span>
            </a>
          )}
        </li>
      ))}
    </ul>
  );
}
