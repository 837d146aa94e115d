import type { Metadata } from "next";
import { ServerSettings } from "./_components/server-settings.tsx";

export const metadata: Metadata = { title: "Settings" };

export default function SettingsPage() {
  return <ServerSettings />;
}
