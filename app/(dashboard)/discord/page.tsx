import type { Metadata } from "next";
import { Page } from "@/app/_components/page.tsx";
import { DiscordBot } from "./_components/discord-bot.tsx";
import { SignInApp } from "./_components/sign-in-app.tsx";

export const metadata: Metadata = { title: "Discord" };

export default function DiscordPage() {
  return (
    <Page width="narrow">
      <DiscordBot />
      <SignInApp />
    </Page>
  );
}
