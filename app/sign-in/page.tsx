import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { currentVisitor } from "@/app/_api/auth.ts";
import { sameSitePath } from "@/app/_api/sign-in-path.ts";
import { Advanced } from "@/app/_components/advanced.tsx";
import { CodeBlock } from "@/app/_components/code-block.tsx";
import { Doorway } from "@/app/_components/doorway.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { SignInForm } from "./_components/sign-in-form.tsx";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: { searchParams: Promise<{ next?: unknown }> }) {
  const next = sameSitePath((await searchParams).next);
  const { hasOwner, signedIn } = await currentVisitor();
  if (!hasOwner) redirect("/setup");
  if (signedIn) redirect(next);

  return (
    <Doorway className="max-w-[26rem] pt-[10dvh]">
      <h1 className="text-center font-semibold text-2xl tracking-tight">Welcome back</h1>
      <p className="mt-1 text-center text-muted-foreground">Sign in to see your troupe.</p>
      <Card className="mt-6 mb-4 p-5 sm:p-6">
        <SignInForm next={next} />
      </Card>
      <Advanced label="Forgot your password?" className="px-1">
        <p className="mb-2 text-muted-foreground">Run this on the computer that Troupe runs on:</p>
        <CodeBlock code="troupe reset-password" label="Command" className="mb-2" />
        <p className="text-muted-foreground">
          In a clone of the source, it is <code className="text-xs">npm run -s troupe -- reset-password</code>
          .
        </p>
      </Advanced>
    </Doorway>
  );
}
