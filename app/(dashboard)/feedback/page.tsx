import type { Metadata } from "next";
import { FeedbackList } from "./_components/feedback-list.tsx";

export const metadata: Metadata = { title: "Feedback" };

export default function FeedbackPage() {
  return <FeedbackList />;
}
