import type { Metadata } from "next";
import { StoryLanes } from "@/app/_components/story/story-lanes.tsx";
import { ChatHeader } from "../_components/chat-header.tsx";

// The header names the tab after the chat.
export const metadata: Metadata = { title: { absolute: "" } };

export default async function ChatPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  return (
    <>
      <ChatHeader chatId={id} />
      <StoryLanes chatId={id} />
    </>
  );
}
