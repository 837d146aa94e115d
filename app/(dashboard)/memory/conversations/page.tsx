import type { Metadata } from "next";
import { Conversations } from "./_components/conversations.tsx";

export const metadata: Metadata = { title: "Notes and summaries" };

export default function ConversationsPage() {
  return <Conversations />;
}
