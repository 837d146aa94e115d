import type { Metadata } from "next";
import { Page } from "@/app/_components/page.tsx";
import { Inspector } from "./_components/inspector.tsx";

export const metadata: Metadata = { title: "Inspector" };

export default async function RunPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  return (
    <Page width="wide">
      <Inspector key={id} id={id} />
    </Page>
  );
}
