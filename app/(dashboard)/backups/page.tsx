import type { Metadata } from "next";
import { Page } from "@/app/_components/page.tsx";
import { Backups } from "./_components/backups.tsx";

export const metadata: Metadata = { title: "Backups" };

export default function BackupsPage() {
  return (
    <Page width="narrow">
      <Backups />
    </Page>
  );
}
