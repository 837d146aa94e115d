import type { Metadata } from "next";
import { NewChat } from "./_components/new-chat.tsx";

export const metadata: Metadata = { title: "Chat" };

export default function NewChatPage() {
  return <NewChat />;
}
