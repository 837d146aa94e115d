import { zodResolver } from "@hookform/resolvers/zod";
import { useMutation } from "@tanstack/react-query";
import { useForm } from "react-hook-form";
import { startSession } from "@/app/_api/session.ts";
import { useTRPCClient } from "@/app/_api/trpc.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardContent, CardFooter } from "@/app/_components/ui/card.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { type ClaimInput, claimSchema } from "@/server/accounts/account-schemas.ts";
import { StepHeading } from "./step-heading.tsx";

export function OwnerStep({ token }: { token: string }) {
  const { setup } = useTRPCClient();
  const { register, handleSubmit, formState } = useForm({
    resolver: zodResolver(claimSchema),
    defaultValues: { token },
  });
  const { errors } = formState;
  const claim = useMutation({
    async mutationFn(owner: ClaimInput) {
      await setup.claim.mutate(owner);
      // The token leaves the history too. Should signing in fail, that address leads to the sign-in page.
      await startSession({ username: owner.username, password: owner.password }).finally(() =>
        location.replace("/setup"),
      );
    },
  });

  return (
    <form noValidate onSubmit={handleSubmit((owner) => claim.mutate(owner))}>
      <StepHeading title="Welcome to Troupe">
        Create the owner's account. The owner chooses the models, the bot and the servers.
      </StepHeading>
      <Card>
        <CardContent className="space-y-5">
          <Field label="Your name" help="What personas call you." error={errors.name?.message}>
            <Input autoComplete="nickname" {...register("name")} />
          </Field>
          <div className="grid gap-5 sm:grid-cols-2 sm:gap-4">
            <Field label="Username" help="For signing in." error={errors.username?.message}>
              <Input
                autoComplete="username"
                autoCapitalize="none"
                spellCheck={false}
                {...register("username")}
              />
            </Field>
            <Field
              label="Password"
              help={!errors.password && "At least 8 characters."}
              error={errors.password?.message}
            >
              <Input type="password" autoComplete="new-password" {...register("password")} />
            </Field>
          </div>
          {claim.error && <Alert tone="danger">{claim.error.message}</Alert>}
        </CardContent>
        <CardFooter>
          <Button type="submit" variant="primary" loading={claim.isPending || claim.isSuccess}>
            Create account
          </Button>
        </CardFooter>
      </Card>
    </form>
  );
}
