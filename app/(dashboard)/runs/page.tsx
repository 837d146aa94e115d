import type { Metadata } from "next";
import { Page } from "@/app/_components/page.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { RunTabs } from "./_components/run-tabs.tsx";

export const metadata: Metadata = { title: "Runs" };

export default function RunsPage() {
  return (
    <Page width="wide">
      <PageHeader
        title="Runs"
        description="What the model saw for every reply, and the reason for every silence."
      />
      <RunTabs />
    </Page>
  );
}
