import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { z } from "zod";
import { EditPreset } from "../_components/edit-preset.tsx";

export const metadata: Metadata = { title: "Edit preset" };

export default async function PresetPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  if (!z.uuid().safeParse(id).success) notFound();
  return <EditPreset key={id} id={id} />;
}
