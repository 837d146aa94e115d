import type { Metadata } from "next";
import { Browser } from "./_components/browser/browser.tsx";

export const metadata: Metadata = { title: "Memory" };

export default function MemoriesPage() {
  return <Browser />;
}
