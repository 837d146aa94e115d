import { Drama, Folder, Hash, MessagesSquare, Server } from "lucide-react";
import type { ReactNode } from "react";
import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";

type Attachment = RouterOutputs["lorebooks"]["get"]["attachments"][number];

const ICONS = {
  server: Server,
  persona: Drama,
  category: Folder,
  channel: Hash,
  forum: MessagesSquare,
  thread: MessagesSquare,
};

export const attachmentKey = ({ personaId, channelId }: Attachment) => personaId ?? channelId ?? "server";

interface AttachmentBadgeProps {
  attachment: Attachment;
  className?: string;
  children?: ReactNode;
}

export function AttachmentBadge({ attachment: { kind, name }, className, children }: AttachmentBadgeProps) {
  const Icon = ICONS[kind];
  return (
    <Badge className={`relative max-w-full ${className ?? ""}`}>
      <Icon className="shrink-0" />
      {kind !== "server" && <span className="sr-only">The {kind} </span>}
      <span className="truncate">{name}</span>
      {children}
    </Badge>
  );
}
