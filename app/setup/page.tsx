import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { currentVisitor } from "@/app/_api/auth.ts";
import { signInPath } from "@/app/_api/sign-in-path.ts";
import { Doorway } from "@/app/_components/doorway.tsx";
import { Claim } from "./_components/claim.tsx";
import { Guide } from "./_components/guide.tsx";

export const metadata: Metadata = { title: "Set up" };

export default async function SetupPage({ searchParams }: { searchParams: Promise<{ token?: unknown }> }) {
  const { token } = await searchParams;
  const { hasOwner, signedIn, isOwner } = await currentVisitor();
  if (signedIn && !isOwner) redirect("/chat");
  if (signedIn && token) redirect("/setup");
  if (!signedIn && hasOwner && !token) redirect(signInPath("/setup"));

  return (
    <Doorway className="max-w-2xl pt-4 sm:pt-8">
      {signedIn ? <Guide /> : <Claim token={typeof token === "string" ? token.slice(0, 200) : ""} />}
    </Doorway>
  );
}
