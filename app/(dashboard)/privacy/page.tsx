import type { Metadata } from "next";
import { Page } from "@/app/_components/page.tsx";
import { Privacy } from "./_components/privacy.tsx";

export const metadata: Metadata = { title: "Privacy" };

export default function PrivacyPage() {
  return (
    <Page width="narrow">
      <Privacy />
    </Page>
  );
}
