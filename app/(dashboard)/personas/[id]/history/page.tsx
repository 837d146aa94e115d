import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { z } from "zod";
import { PersonaHistory } from "./_components/persona-history.tsx";

export const metadata: Metadata = { title: "Persona history" };

export default async function PersonaHistoryPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  if (!z.uuid().safeParse(id).success) notFound();
  return <PersonaHistory key={id} id={id} />;
}
