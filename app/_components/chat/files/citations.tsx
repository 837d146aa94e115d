import { BookOpenText } from "lucide-react";
import { describeCitation } from "@/server/memory/documents/describe-citation.ts";
import type { ChatMessage } from "../chat.ts";

export function Citations({ citations }: Pick<ChatMessage, "citations">) {
  if (citations.length === 0) return null;
  return (
    <ul aria-label="Sources" className="mt-2 space-y-1 text-muted-foreground text-xs">
      {citations.map((citation) => (
        <li key={citation.id} className="wrap-anywhere flex gap-1.5">
          <BookOpenText className="mt-px size-3.5 shrink-0" />
          Drew on {describeCitation(citation)}
        </li>
      ))}
    </ul>
  );
}
