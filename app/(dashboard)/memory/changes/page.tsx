import type { Metadata } from "next";
import { RecentChanges } from "../_components/recent-changes.tsx";

export const metadata: Metadata = { title: "Recent changes" };

export default function RecentChangesPage() {
  return <RecentChanges />;
}
