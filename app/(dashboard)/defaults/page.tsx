import type { Metadata } from "next";
import { Defaults } from "./_components/defaults.tsx";

export const metadata: Metadata = { title: "Defaults" };

export default function DefaultsPage() {
  return <Defaults />;
}
