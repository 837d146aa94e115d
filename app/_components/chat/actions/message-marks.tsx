import { EyeOff, Pin } from "lucide-react";
import { Badge } from "../../ui/badge.tsx";
import type { ChatMessage } from "../chat.ts";

export function MessageMarks({ message }: { message: ChatMessage }) {
  return (
    <>
      {message.edited && <span className="mx-1 text-muted-foreground text-xs">Edited</span>}
      {message.partial && <Badge className="mx-1">Stopped early</Badge>}
      {message.pinned && (
        <Badge className="mx-1">
          <Pin />
          Pinned
        </Badge>
      )}
      {message.hidden && (
        <Badge className="mx-1">
          <EyeOff />
          Hidden from the model
        </Badge>
      )}
    </>
  );
}
