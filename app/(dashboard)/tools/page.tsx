import type { Metadata } from "next";
import { Tools } from "./_components/tools.tsx";

export const metadata: Metadata = { title: "Tools" };

export default function ToolsPage() {
  return <Tools />;
}
