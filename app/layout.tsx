import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/inter/wght-italic.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./globals.css";
import type { Metadata, Viewport } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { ApiProvider } from "@/app/_api/trpc.tsx";
import { Providers } from "@/app/_components/providers.tsx";
import { BAR_COLOURS } from "@/app/_components/web-app/bar-colours.ts";
import { WebApp } from "@/app/_components/web-app/web-app.tsx";

export const metadata: Metadata = {
  title: { default: "Troupe", template: "%s · Troupe" },
  description: "A self-hosted home for AI characters.",
  robots: { index: false },
  appleWebApp: { title: "Troupe", statusBarStyle: "default" },
};

export const viewport: Viewport = {
  viewportFit: "cover",
  // The on-screen keyboard makes the page shorter, so that the composer stays above it.
  interactiveWidget: "resizes-content",
  themeColor: Object.entries(BAR_COLOURS).map(([scheme, color]) => ({
    media: `(prefers-color-scheme: ${scheme})`,
    color,
  })),
};

export default async function RootLayout({ children }: { children: ReactNode }) {
  // Reading it also keeps every page from being built ahead, without one.
  const nonce = (await headers()).get("x-troupe-nonce") ?? undefined;
  return (
    // The theme's class is set by a script before React hydrates.
    <html lang="en" suppressHydrationWarning>
      <body>
        <Providers nonce={nonce}>
          <ApiProvider>{children}</ApiProvider>
          <WebApp />
        </Providers>
      </body>
    </html>
  );
}
