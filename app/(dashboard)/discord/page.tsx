import type { Metadata } from "next";
import { Page } from "@/app/_components/page.tsx";
import { DiscordBot } from "./_components/discord-bot.tsx";

export const metadata: Metadata = { title: "Discord" };

export default function DiscordPage() {
  return (
    <Page width="narrow">
      <DiscordBot />
    </Page>
  );
}
