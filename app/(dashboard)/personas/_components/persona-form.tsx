"use client";

import { Controller } from "react-hook-form";
import { Advanced } from "@/app/_components/advanced.tsx";
import { EditorLayout } from "@/app/_components/editor/editor-layout.tsx";
import { MacroHelp } from "@/app/_components/editor/macro-help.tsx";
import { NoteFields } from "@/app/_components/editor/note-fields.tsx";
import { PromptPreview } from "@/app/_components/editor/prompt-preview.tsx";
import { useEditor, type Version } from "@/app/_components/editor/use-editor.ts";
import { Field } from "@/app/_components/field.tsx";
import { Card, CardContent } from "@/app/_components/ui/card.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { Switch } from "@/app/_components/ui/switch.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import { type PersonaFields, personaSchema } from "@/server/personas/persona-schema.ts";
import { Attributes } from "./attributes.tsx";
import { AvatarPicker } from "./avatar-picker.tsx";
import { SampleDialogues } from "./sample-dialogues.tsx";

interface PersonaFormProps {
  saved: Version<PersonaFields>;
  save: (persona: PersonaFields, base: Version<PersonaFields>) => Promise<{ version: number }>;
  /** The persona's own space, which keeps its picture. */
  spaceId: string;
  /** The space whose settings the preview uses. */
  previewSpaceId: string;
  canShare: boolean;
  readOnly: boolean;
}

export function PersonaForm({ saved, save, spaceId, previewSpaceId, canShare, readOnly }: PersonaFormProps) {
  const { form, values, submit, bar } = useEditor({ saved, save, schema: personaSchema });
  const { control, register } = form;
  const { errors, dirtyFields, isSubmitted } = form.formState;
  // A new persona's name is not missing until someone tries to save without it.
  const nameError = dirtyFields.name || isSubmitted ? errors.name : undefined;
  const name = values.name.trim() || "Persona";
  const persona = personaSchema.safeParse({ ...values, name }).data;

  return (
    <EditorLayout
      onSubmit={submit}
      bar={bar}
      readOnly={readOnly}
      preview={<PromptPreview draft={persona && { scope: { spaceId: previewSpaceId }, persona }} />}
    >
      <Card>
        <CardContent className="space-y-5">
          <Controller
            control={control}
            name="avatarId"
            render={({ field: { value, onChange } }) => (
              <AvatarPicker {...{ name, spaceId, value, onChange, readOnly }} />
            )}
          />
          <Field label="Name" error={nameError?.message}>
            <Input autoComplete="off" {...register("name")} />
          </Field>
          <Field
            label="Prompt"
            help="Who this is, what they care about and how they talk."
            error={errors.prompt?.message}
          >
            <Textarea mono rows={8} placeholder="You are {{char}}, …" {...register("prompt")} />
          </Field>
          <Field
            label="Greeting"
            help="Opens each new chat in the browser. Leave it empty to let the person speak first."
            error={errors.greeting?.message}
          >
            <Textarea rows={2} {...register("greeting")} />
          </Field>
          <MacroHelp />
        </CardContent>
      </Card>
      <Attributes control={control} />
      <SampleDialogues control={control} name={name} />
      <Card>
        <CardContent className="space-y-4">
          {canShare && (
            <Field
              inline
              label="Share with every server"
              help="Their admins can use this persona, but only you can edit it."
            >
              <Controller
                control={control}
                name="shared"
                render={({ field }) => <Switch checked={field.value} onCheckedChange={field.onChange} />}
              />
            </Field>
          )}
          <Advanced open={readOnly || Boolean(errors.contextNote)}>
            <Controller
              control={control}
              name="contextNote"
              render={({ field }) => (
                <NoteFields
                  label="Context note"
                  help="A reminder placed among the newest messages, for what the persona forgets in long conversations."
                  value={field.value}
                  onChange={field.onChange}
                  errors={errors.contextNote}
                />
              )}
            />
          </Advanced>
        </CardContent>
      </Card>
    </EditorLayout>
  );
}
