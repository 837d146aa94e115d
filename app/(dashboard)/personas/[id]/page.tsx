import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { z } from "zod";
import { EditPersona } from "../_components/edit-persona.tsx";

export const metadata: Metadata = { title: "Edit persona" };

export default async function PersonaPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  if (!z.uuid().safeParse(id).success) notFound();
  return <EditPersona key={id} id={id} />;
}
