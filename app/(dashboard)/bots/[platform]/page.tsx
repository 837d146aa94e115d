import type { Metadata } from "next";
import { BotSetup } from "@/app/_components/bots/bot-setup.tsx";
import { Page } from "@/app/_components/page.tsx";

export const metadata: Metadata = { title: "Bot" };

export default async function BotPage({ params }: { params: Promise<{ platform: string }> }) {
  return (
    <Page width="narrow">
      <BotSetup platform={(await params).platform} />
    </Page>
  );
}
