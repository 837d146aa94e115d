import type { ReactNode } from "react";
import { AdoptTimeZone } from "./_components/adopt-time-zone.tsx";
import { ChatList } from "./_components/chat-list.tsx";

export default function ChatLayout({ children }: { children: ReactNode }) {
  return (
    <div className="flex min-h-0 flex-1">
      <div className="w-68 shrink-0 border-r max-lg:hidden">
        <ChatList />
      </div>
      <AdoptTimeZone />
      <div className="flex min-w-0 flex-1 flex-col">{children}</div>
    </div>
  );
}
