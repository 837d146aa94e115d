import type { Metadata } from "next";
import { Doorway } from "@/app/_components/doorway.tsx";
import { Invite } from "../_components/invite.tsx";

export const metadata: Metadata = { title: "Invite" };

export default async function InvitePage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  return (
    <Doorway className="max-w-lg pt-[8dvh]">
      <Invite token={token.slice(0, 200)} />
    </Doorway>
  );
}
