import { zodResolver } from "@hookform/resolvers/zod";
import { useForm } from "react-hook-form";
import type { z } from "zod";
import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import { defaultReplyTokens, modelSchema } from "@/server/models/catalogue/catalogue-schemas.ts";
import type { ProviderPreset } from "@/server/models/provider-presets.ts";
import { type Catalogue, type Model, variablesFor } from "./catalogue.ts";

export type ModelForm = ReturnType<typeof useModelForm>;
export type ListedModel = RouterOutputs["models"]["test"]["models"][number];

export function useModelForm(
  catalogue: Catalogue,
  saved: Model | undefined,
  preset: ProviderPreset | undefined,
) {
  const { locks, values } = variablesFor(catalogue, saved?.isDefault);
  const blank = (from: ProviderPreset | undefined) => ({
    name: values.name ?? "",
    contextWindow: values.contextWindow ?? from?.defaultContextWindow,
    vision: false,
  });
  const form = useForm<z.input<typeof modelSchema>, unknown, z.output<typeof modelSchema>>({
    resolver: zodResolver(modelSchema),
    defaultValues: saved ? fieldsOf(saved) : blank(preset),
  });

  /** Takes over what the provider tells about the model. */
  function pick({ id, contextWindow, vision }: ListedModel) {
    const options = { shouldValidate: true };
    form.setValue("name", id, options);
    if (contextWindow && !locks.contextWindow) form.setValue("contextWindow", contextWindow, options);
    if (vision !== undefined) form.setValue("vision", vision);
  }

  return { form, locks, pick, startOver: (from: ProviderPreset) => form.reset(blank(from)) };
}

function fieldsOf({ name, contextWindow, maxOutputTokens, vision }: Model) {
  // A limit that nobody chose goes on following the window.
  const chosen = maxOutputTokens !== defaultReplyTokens(contextWindow);
  return { name, contextWindow, vision, maxOutputTokens: chosen ? maxOutputTokens : undefined };
}
