import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/inter/wght-italic.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./globals.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ApiProvider } from "@/app/_api/trpc.tsx";
import { Providers } from "@/app/_components/providers.tsx";

export const metadata: Metadata = {
  title: { default: "Troupe", template: "%s · Troupe" },
  description: "A self-hosted home for AI characters.",
  robots: { index: false },
};

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    // The theme's class is set by a script before React hydrates.
    <html lang="en" suppressHydrationWarning>
      <body>
        <Providers>
          <ApiProvider>{children}</ApiProvider>
        </Providers>
      </body>
    </html>
  );
}
