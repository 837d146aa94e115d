import type { Metadata } from "next";
import { BotSetup } from "@/app/_components/bots/bot-setup.tsx";
import { Page } from "@/app/_components/page.tsx";
import { SignInApp } from "./_components/sign-in-app.tsx";

export const metadata: Metadata = { title: "Discord" };

export default function DiscordPage() {
  return (
    <Page width="narrow">
      <BotSetup platform="discord" />
      <SignInApp />
    </Page>
  );
}
