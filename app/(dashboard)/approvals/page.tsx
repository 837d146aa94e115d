import type { Metadata } from "next";
import { Page } from "@/app/_components/page.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { Inbox } from "./_components/inbox.tsx";

export const metadata: Metadata = { title: "Approvals" };

export default function ApprovalsPage() {
  return (
    <Page>
      <PageHeader
        title="Approvals"
        description="Tool calls that wait for a yes or a no, in all of your servers."
      />
      <Inbox />
    </Page>
  );
}
