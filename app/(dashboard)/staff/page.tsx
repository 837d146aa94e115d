import type { Metadata } from "next";
import { Page } from "@/app/_components/page.tsx";
import { Staff } from "./_components/staff.tsx";

export const metadata: Metadata = { title: "Staff" };

export default function StaffPage() {
  return (
    <Page>
      <Staff />
    </Page>
  );
}
