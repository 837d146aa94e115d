import type { Metadata } from "next";
import { Importer } from "./_components/importer.tsx";

export const metadata: Metadata = { title: "Import" };

export default function ImportPage() {
  return <Importer />;
}
