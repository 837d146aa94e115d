import type { Metadata } from "next";
import { PendingList } from "./_components/pending-list.tsx";

export const metadata: Metadata = { title: "Scheduled" };

export default function ScheduledPage() {
  return <PendingList />;
}
