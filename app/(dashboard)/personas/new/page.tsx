import type { Metadata } from "next";
import { NewPersona } from "../_components/new-persona.tsx";

export const metadata: Metadata = { title: "New persona" };

export default function NewPersonaPage() {
  return <NewPersona />;
}
