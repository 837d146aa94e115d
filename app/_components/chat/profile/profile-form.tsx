import { zodResolver } from "@hookform/resolvers/zod";
import type { ReactNode } from "react";
import { useForm } from "react-hook-form";
import { type Profile, profileSchema } from "@/server/conversations/chat-schema.ts";
import { Field } from "../../field.tsx";
import { Input } from "../../ui/input.tsx";
import { Textarea } from "../../ui/textarea.tsx";
import { holdWhileComposing } from "../composition.ts";

interface ProfileFormProps {
  profile: Profile;
  /** What an empty name comes to. */
  fallbackName: string;
  onSave: (profile: Profile) => void;
  className?: string;
  /** Its buttons. */
  children: ReactNode;
}

export function ProfileForm({ profile, fallbackName, onSave, className, children }: ProfileFormProps) {
  const { register, handleSubmit, formState } = useForm({
    resolver: zodResolver(profileSchema),
    defaultValues: profile,
  });
  const { errors } = formState;
  return (
    <form
      noValidate
      onKeyDownCapture={holdWhileComposing}
      onSubmit={handleSubmit((values) => onSave(values))}
    >
      <div className={className}>
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Call me" optional error={errors.name?.message}>
            <Input autoComplete="off" placeholder={fallbackName} {...register("name")} />
          </Field>
          <Field label="Pronouns" optional error={errors.pronouns?.message}>
            <Input autoComplete="off" placeholder="they/them" {...register("pronouns")} />
          </Field>
          <Field
            label="About me"
            optional
            help="A few lines on who you are, or whom you play. Personas read it before each reply."
            error={errors.description?.message}
            className="sm:col-span-2"
          >
            <Textarea {...register("description")} />
          </Field>
        </div>
      </div>
      {children}
    </form>
  );
}
