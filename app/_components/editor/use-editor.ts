"use client";

import { zodResolver } from "@hookform/resolvers/zod";
import { replaceEqualDeep, useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import { type DefaultValues, type FieldValues, useForm, useWatch } from "react-hook-form";
import { z } from "zod";

export interface Version<Values> {
  version: number;
  values: Values;
}

interface Options<Values, Parsed> {
  /** The newest version that the server has told of. */
  saved: Version<Values>;
  schema: z.ZodType<Parsed>;
  /** `base` is the version that the edits started from. */
  save: (parsed: Parsed, base: Version<Values>) => Promise<{ version: number }>;
}

export const same = (a: unknown, b: unknown) => replaceEqualDeep(a, b) === a;

/** A form for something that others may edit too. It follows their changes only while it has none of its own. */
export function useEditor<Values extends FieldValues, Parsed>({
  saved,
  schema,
  save,
}: Options<Values, Parsed>) {
  const queryClient = useQueryClient();
  const [base, setBase] = useState(saved);
  const form = useForm<Values, unknown, Parsed>({
    defaultValues: saved.values as DefaultValues<Values>,
    resolver: zodResolver(
      z
        .custom<Values>()
        .transform((values): unknown => values)
        .pipe(schema),
    ),
    reValidateMode: "onSubmit",
  });
  // The whole form is checked, because a check of one field drops the errors inside it, such as a note's depth.
  useEffect(
    () =>
      form.subscribe({
        formState: { values: true },
        callback({ type }) {
          if (type === "change") void form.trigger();
        },
      }),
    [form],
  );
  const values = useWatch({ control: form.control }) as Values;
  const dirty = !same(values, base.values);

  const saving = useMutation({
    async mutationFn({ parsed, typed }: { parsed: Parsed; typed: Values }) {
      const { version } = await save(parsed, base);
      // The form is not reset, so whatever was typed while the request was under way stays, unsaved.
      setBase({ version, values: typed });
    },
    // Reading again tells an edit conflict from any other refusal.
    onError: () => queryClient.invalidateQueries(),
  });

  function loadSaved() {
    const newest = saved.version >= base.version ? saved : base;
    setBase(newest);
    form.reset(newest.values);
    saving.reset();
  }

  const behind = !dirty && !saving.isPending && saved.version >= base.version && !same(saved, base);
  const catchUp = useEffectEvent(loadSaved);
  useEffect(() => {
    if (behind) catchUp();
  }, [behind]);

  const submit = form.handleSubmit((parsed) => {
    if (dirty && !saving.isPending) saving.mutate({ parsed, typed: structuredClone(form.getValues()) });
  });
  const conflict = saved.version > base.version && !saving.isPending;
  const invalid = form.formState.isSubmitted && Object.keys(form.formState.errors).length > 0;

  function problem() {
    if (conflict)
      return "Someone else saved changes while you were editing. Copy what you want to keep first.";
    if (invalid) return "Fix the marked fields, then save.";
    return same(values, saving.variables?.typed) ? saving.error?.message : undefined;
  }

  return {
    form,
    values,
    submit,
    /** The props of the unsaved-changes bar. */
    bar: {
      dirty,
      saving: saving.isPending,
      error: problem(),
      discardLabel: conflict ? "Load their version" : undefined,
      onSave: submit,
      onDiscard: loadSaved,
    },
  };
}
