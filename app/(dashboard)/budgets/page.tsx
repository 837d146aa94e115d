import type { Metadata } from "next";
import { Page } from "@/app/_components/page.tsx";
import { Budgets } from "./_components/budgets.tsx";

export const metadata: Metadata = { title: "Budgets" };

export default function BudgetsPage() {
  return (
    <Page>
      <Budgets />
    </Page>
  );
}
