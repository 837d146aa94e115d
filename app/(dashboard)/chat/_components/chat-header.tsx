"use client";

import { Avatar } from "@/app/_components/avatar.tsx";
import { useStoredChat } from "@/app/_components/chat/use-stored-chat.ts";
import { ChatListSheet } from "./chat-list-sheet.tsx";
import { ChatMenu } from "./chat-menu.tsx";
import { chatTitle } from "./chat-title.ts";
import { useChatSpace } from "./use-chat-space.ts";

export function ChatHeader({ chatId }: { chatId: string }) {
  const { query, gone } = useStoredChat(chatId);
  const chat = gone ? undefined : query.data;
  useChatSpace(chat?.spaceId);
  const title = chat ? chatTitle(chat.title, chat.persona.name) : "Chat";
  return (
    <header className="flex h-14 shrink-0 items-center gap-2.5 border-b px-4">
      {chat && <Avatar name={chat.persona.name} src={chat.persona.avatarUrl} />}
      <div className="min-w-0 flex-1">
        <h1 className="truncate font-semibold">{title}</h1>
        {chat?.title && <p className="truncate text-muted-foreground text-xs">with {chat.persona.name}</p>}
      </div>
      <ChatListSheet />
      {chat && <ChatMenu id={chat.id} title={title} />}
    </header>
  );
}
