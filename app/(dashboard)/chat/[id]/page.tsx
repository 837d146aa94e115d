import type { Metadata } from "next";
import { ChatView } from "@/app/_components/chat/chat-view.tsx";
import { ChatHeader } from "../_components/chat-header.tsx";

export const metadata: Metadata = { title: "Chat" };

export default async function ChatPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  return (
    <>
      <ChatHeader chatId={id} />
      <ChatView chatId={id} />
    </>
  );
}
