import type { Metadata } from "next";
import { Documents } from "./_components/documents.tsx";

export const metadata: Metadata = { title: "Documents" };

export default function DocumentsPage() {
  return <Documents />;
}
