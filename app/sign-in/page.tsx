import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { currentVisitor } from "@/app/_api/auth.ts";
import { explainRefusal } from "@/app/_api/explain-refusal.ts";
import { sameSitePath } from "@/app/_api/sign-in-path.ts";
import { Advanced } from "@/app/_components/advanced.tsx";
import { CodeBlock } from "@/app/_components/code-block.tsx";
import { DiscordButton } from "@/app/_components/discord-button.tsx";
import { Doorway } from "@/app/_components/doorway.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { webRuntime } from "@/server/web-runtime.ts";
import { SignInForm } from "./_components/sign-in-form.tsx";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<Record<string, unknown>>;
}) {
  const query = await searchParams;
  const next = sameSitePath(query.next);
  const refusal = explainRefusal(query);
  const { hasOwner, signedIn } = await currentVisitor();
  if (!hasOwner) redirect("/setup");
  if (signedIn && !refusal) redirect(next);
  const offersDiscord = (await webRuntime().signInApp()) !== null;

  return (
    <Doorway className="max-w-[26rem] pt-[10dvh]">
      <h1 className="text-center font-semibold text-2xl tracking-tight">Welcome back</h1>
      <p className="mt-1 text-center text-muted-foreground">Sign in to see your troupe.</p>
      <Card className="mt-6 mb-4 space-y-4 p-5 sm:p-6">
        {refusal && <Alert tone="danger">{refusal}</Alert>}
        {offersDiscord && (
          <>
            <DiscordButton next={next} variant="primary" size="lg" className="w-full">
              Sign in with Discord
            </DiscordButton>
            <p className="flex items-center gap-3 text-muted-foreground text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
              or with a password
            </p>
          </>
        )}
        <SignInForm next={next} primary={!offersDiscord} />
      </Card>
      <Advanced label="Admin of a Telegram group?" className="mb-2 px-1">
        <p className="text-muted-foreground">
          Send the bot <code className="text-xs">/link account</code> in a private chat. It answers with a
          link at which you choose a username and password.
        </p>
      </Advanced>
      <Advanced label="Forgot your password?" className="px-1">
        <p className="mb-2 text-muted-foreground">
          The owner runs this on the computer that Troupe runs on. For an invited account, they add its
          username.
        </p>
        <CodeBlock code="troupe reset-password" label="Command" className="mb-2" />
        <p className="text-muted-foreground">
          In a clone of the source, it is <code className="text-xs">npm run -s troupe -- reset-password</code>
          .
        </p>
      </Advanced>
    </Doorway>
  );
}
