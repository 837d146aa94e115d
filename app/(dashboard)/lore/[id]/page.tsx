import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { z } from "zod";
import { EditBook } from "./_components/edit-book.tsx";

export const metadata: Metadata = { title: "Edit lorebook" };

export default async function LorebookPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  if (!z.uuid().safeParse(id).success) notFound();
  return <EditBook key={id} id={id} />;
}
