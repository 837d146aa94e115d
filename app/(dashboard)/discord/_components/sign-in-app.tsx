"use client";

import { zodResolver } from "@hookform/resolvers/zod";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useForm } from "react-hook-form";
import { toast } from "sonner";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { CodeBlock } from "@/app/_components/code-block.tsx";
import { ConfirmDialog } from "@/app/_components/confirm-dialog.tsx";
import { Field } from "@/app/_components/field.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { StatusDot } from "@/app/_components/status-dot.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardContent, CardFooter, CardHeader } from "@/app/_components/ui/card.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { signInAppSchema } from "@/server/staff/staff-schemas.ts";

export function SignInApp() {
  const query = useQuery(useTRPC().accounts.signInApp.queryOptions());
  return (
    <div className="mt-4">
      <QueryView query={query}>{(app) => <AppForm key={app.clientId} app={app} />}</QueryView>
    </div>
  );
}

function AppForm({ app }: { app: RouterOutputs["accounts"]["signInApp"] }) {
  const { accounts } = useTRPC();
  const { lockedBy, hasSecret } = app;
  const on = Boolean(app.clientId) && hasSecret;
  const [asking, setAsking] = useState(false);
  const { register, handleSubmit, formState, resetField } = useForm({
    resolver: zodResolver(signInAppSchema),
    defaultValues: { clientId: app.clientId ?? "" },
  });
  const save = useMutation(
    accounts.saveSignInApp.mutationOptions({
      onSuccess() {
        resetField("clientSecret");
        toast.success("Saved. Try it in a private window.");
      },
    }),
  );
  const remove = useMutation(accounts.removeSignInApp.mutationOptions({ onSuccess: () => setAsking(false) }));

  return (
    <Card>
      <form
        method="post"
        noValidate
        onSubmit={handleSubmit(({ clientId, clientSecret }) =>
          save.mutate({ clientId: lockedBy.clientId ? undefined : clientId, clientSecret }),
        )}
      >
        <CardHeader
          title="Sign-in with Discord"
          description="Lets each server’s admins and moderators use this dashboard with their own Discord accounts."
          action={<StatusDot tone={on ? "success" : "neutral"}>{on ? "On" : "Off"}</StatusDot>}
        />
        <CardContent className="space-y-4">
          <p>
            In the developer portal, open your bot’s application, then <strong>OAuth2</strong>. Add this
            address under <strong>Redirects</strong>, and copy the two values from the same page.
          </p>
          <CodeBlock
            wrap
            label="Redirect"
            code={`${app.publicUrl ?? location.origin}/api/auth/callback/discord`}
          />
          <div className="grid gap-4 sm:grid-cols-2">
            <Field label="Client ID" lockedBy={lockedBy.clientId} error={formState.errors.clientId?.message}>
              <Input inputMode="numeric" autoComplete="off" {...register("clientId")} />
            </Field>
            <Field
              label="Client Secret"
              lockedBy={lockedBy.clientSecret}
              error={formState.errors.clientSecret?.message}
              help={!lockedBy.clientSecret && "It is stored encrypted and never shown again."}
            >
              <Input
                type="password"
                autoComplete="new-password"
                placeholder={hasSecret ? "A secret is set" : undefined}
                {...register("clientSecret", {
                  setValueAs: (typed) => typed || (hasSecret ? undefined : ""),
                })}
              />
            </Field>
          </div>
          {save.error && <Alert tone="danger">{save.error.message}</Alert>}
        </CardContent>
        {!(lockedBy.clientId && lockedBy.clientSecret) && (
          <CardFooter>
            {on && <Button onClick={() => setAsking(true)}>Turn off</Button>}
            <Button type="submit" loading={save.isPending}>
              {on ? "Save" : "Turn on"}
            </Button>
          </CardFooter>
        )}
      </form>
      {asking && (
        <ConfirmDialog
          title="Turn off sign-in with Discord?"
          label="Turn off"
          progress={remove}
          onConfirm={() => remove.mutate()}
          onClose={() => setAsking(false)}
        >
          Troupe forgets what you entered here, and everyone who signed in with Discord is signed out.
        </ConfirmDialog>
      )}
    </Card>
  );
}
