import type { UseFormReturn } from "react-hook-form";
import type { ClaimInput } from "@/server/accounts/account-schemas.ts";
import { Field } from "./field.tsx";
import { Input } from "./ui/input.tsx";

/** What a new account needs, be it the owner's or an invited one. */
export function AccountFields({ form: { register, formState } }: { form: UseFormReturn<ClaimInput> }) {
  const { errors } = formState;
  return (
    <>
      <Field label="Your name" help="What personas call you." error={errors.name?.message}>
        <Input autoComplete="nickname" {...register("name")} />
      </Field>
      <div className="grid gap-5 sm:grid-cols-2 sm:gap-4">
        <Field label="Username" help="For signing in." error={errors.username?.message}>
          <Input autoComplete="username" autoCapitalize="none" spellCheck={false} {...register("username")} />
        </Field>
        <Field
          label="Password"
          help={!errors.password && "At least 8 characters."}
          error={errors.password?.message}
        >
          <Input type="password" autoComplete="new-password" {...register("password")} />
        </Field>
      </div>
    </>
  );
}
