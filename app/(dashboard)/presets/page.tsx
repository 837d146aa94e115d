import type { Metadata } from "next";
import { PresetList } from "./_components/preset-list.tsx";

export const metadata: Metadata = { title: "Presets" };

export default function PresetsPage() {
  return <PresetList />;
}
