import type { Metadata } from "next";
import { Page } from "@/app/_components/page.tsx";
import { Usage } from "./_components/usage.tsx";

export const metadata: Metadata = { title: "Usage" };

export default function UsagePage() {
  return (
    <Page width="wide">
      <Usage />
    </Page>
  );
}
