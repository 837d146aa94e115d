import { Eye, EyeOff, Paperclip } from "lucide-react";
import type { FileView } from "@/server/inspector/describe-files.ts";
import { Badge } from "../ui/badge.tsx";

export function Attachments({ files }: { files: FileView[] }) {
  if (files.length === 0) return null;
  return (
    <ul aria-label="Attachments" className="space-y-1.5 pt-1 text-xs leading-5">
      {files.map(({ id, name, size, seen, whyNot }) => (
        <li key={id} className="flex gap-1.5">
          <Paperclip className="mt-0.75 size-3.5 shrink-0 text-muted-foreground" />
          <div className="wrap-anywhere flex min-w-0 flex-wrap items-center gap-x-2">
            <span>
              {name}
              {size && <span className="text-muted-foreground"> ({size})</span>}
            </span>
            {seen !== null && (
              <Badge tone={seen ? "success" : "neutral"}>
                {seen ? <Eye /> : <EyeOff />}
                {seen ? "Seen by the model" : "Sent only as a note"}
              </Badge>
            )}
            {whyNot && <span className="text-muted-foreground">{whyNot}</span>}
          </div>
        </li>
      ))}
    </ul>
  );
}
