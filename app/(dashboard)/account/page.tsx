import type { Metadata } from "next";
import { Page } from "@/app/_components/page.tsx";
import { Account } from "./_components/account.tsx";

export const metadata: Metadata = { title: "Account" };

export default function AccountPage() {
  return (
    <Page width="narrow">
      <Account />
    </Page>
  );
}
