import type { Metadata } from "next";
import { PersonaGallery } from "./_components/persona-gallery.tsx";

export const metadata: Metadata = { title: "Personas" };

export default function PersonasPage() {
  return <PersonaGallery />;
}
