"use client";

import { zodResolver } from "@hookform/resolvers/zod";
import { useMutation } from "@tanstack/react-query";
import { useForm } from "react-hook-form";
import { z } from "zod";
import { startSession } from "@/app/_api/session.ts";
import { Field } from "@/app/_components/field.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Input } from "@/app/_components/ui/input.tsx";

const schema = z.object({
  username: z.string().trim().min(1, "Enter your username."),
  password: z.string().min(1, "Enter your password."),
});

export function SignInForm({ next, primary }: { next: string; primary: boolean }) {
  const { register, handleSubmit, formState, setFocus } = useForm({ resolver: zodResolver(schema) });
  const signIn = useMutation({
    mutationFn: startSession,
    onSuccess: () => location.replace(next),
    onError: () => setFocus("password", { shouldSelect: true }),
  });

  return (
    // Sent before the page's script has loaded, a GET would put the password in the address.
    <form
      method="post"
      noValidate
      className="space-y-4"
      onSubmit={handleSubmit((typed) => signIn.mutate(typed))}
    >
      <Field label="Username" error={formState.errors.username?.message}>
        <Input
          autoFocus={primary}
          autoComplete="username"
          autoCapitalize="none"
          spellCheck={false}
          {...register("username")}
        />
      </Field>
      <Field label="Password" error={formState.errors.password?.message}>
        <Input type="password" autoComplete="current-password" {...register("password")} />
      </Field>
      {signIn.error && <Alert tone="danger">{signIn.error.message}</Alert>}
      <Button
        type="submit"
        variant={primary ? "primary" : "secondary"}
        size="lg"
        className="w-full"
        disabled={!formState.isReady}
        loading={signIn.isPending || signIn.isSuccess}
      >
        Sign in
      </Button>
    </form>
  );
}
