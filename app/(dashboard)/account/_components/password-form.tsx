import { zodResolver } from "@hookform/resolvers/zod";
import { useMutation } from "@tanstack/react-query";
import { useForm } from "react-hook-form";
import { toast } from "sonner";
import { startSession } from "@/app/_api/session.ts";
import { RENEWS_SESSION, useTRPCClient } from "@/app/_api/trpc.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardContent, CardFooter, CardHeader } from "@/app/_components/ui/card.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { type ChangePasswordInput, changePasswordSchema } from "@/server/accounts/account-schemas.ts";

export function PasswordForm({ username, lockedBy }: { username: string; lockedBy: string | null }) {
  const { accounts } = useTRPCClient();
  const { register, handleSubmit, formState, reset, setError } = useForm({
    resolver: zodResolver(changePasswordSchema),
  });
  const change = useMutation({
    ...RENEWS_SESSION,
    async mutationFn(fields: ChangePasswordInput) {
      await accounts.changePassword.mutate(fields);
      // The change ended every session, this one too.
      await startSession({ username, password: fields.password });
    },
    onSuccess() {
      reset();
      toast.success("Password changed.");
    },
    onError: ({ message }) => setError("current", { message }, { shouldFocus: true }),
  });

  return (
    <form noValidate onSubmit={handleSubmit((fields) => change.mutate(fields))}>
      <input hidden readOnly autoComplete="username" value={username} />
      <Card>
        <CardHeader title="Password" description="Changing it signs you out everywhere else." />
        <CardContent className="grid gap-5 sm:grid-cols-2 sm:gap-4">
          <Field label="Current password" lockedBy={lockedBy} error={formState.errors.current?.message}>
            <Input type="password" autoComplete="current-password" {...register("current")} />
          </Field>
          {!lockedBy && (
            <Field
              label="New password"
              help={!formState.errors.password && "At least 8 characters."}
              error={formState.errors.password?.message}
            >
              <Input type="password" autoComplete="new-password" {...register("password")} />
            </Field>
          )}
        </CardContent>
        {!lockedBy && (
          <CardFooter>
            <Button type="submit" loading={change.isPending}>
              Change password
            </Button>
          </CardFooter>
        )}
      </Card>
    </form>
  );
}
