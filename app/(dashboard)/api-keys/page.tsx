import type { Metadata } from "next";
import { Page } from "@/app/_components/page.tsx";
import { ApiKeys } from "./_components/api-keys.tsx";

export const metadata: Metadata = { title: "API keys" };

export default function ApiKeysPage() {
  return (
    <Page width="narrow">
      <ApiKeys />
    </Page>
  );
}
