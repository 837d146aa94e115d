import { zodResolver } from "@hookform/resolvers/zod";
import { useMutation } from "@tanstack/react-query";
import { useForm } from "react-hook-form";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { botTokenSchema } from "@/server/platforms/bot-schemas.ts";
import type { Bot } from "./use-bot.ts";

export function TokenForm({ bot }: { bot: Bot }) {
  const { register, handleSubmit, formState, reset, setError } = useForm({
    resolver: zodResolver(botTokenSchema),
    defaultValues: { platform: bot.platform, token: "" },
  });
  const connect = useMutation(
    useTRPC().bots.connect.mutationOptions({
      onSuccess: () => reset(),
      onError: ({ message }) => setError("token", { message }, { shouldFocus: true }),
    }),
  );

  return (
    <form noValidate onSubmit={handleSubmit((fields) => connect.mutate(fields))}>
      <Field
        label="Bot token"
        lockedBy={bot.lockedBy}
        error={formState.errors.token?.message}
        help={!bot.lockedBy && "It is stored encrypted and never shown again."}
      >
        <div className="flex gap-2">
          <Input
            type="password"
            autoComplete="new-password"
            placeholder={bot.hasToken ? "A token is set" : undefined}
            {...register("token")}
          />
          {!bot.lockedBy && (
            <Button
              type="submit"
              variant={bot.hasToken ? "secondary" : "primary"}
              loading={connect.isPending}
            >
              {bot.hasToken ? "Replace" : "Connect"}
            </Button>
          )}
        </div>
      </Field>
    </form>
  );
}
