import type { Metadata } from "next";
import { StoryLanes } from "@/app/_components/story/story-lanes.tsx";
import { ChatHeader } from "../_components/chat-header.tsx";

export const metadata: Metadata = { title: "Chat" };

export default async function ChatPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  return (
    <>
      <ChatHeader chatId={id} />
      <StoryLanes chatId={id} />
    </>
  );
}
