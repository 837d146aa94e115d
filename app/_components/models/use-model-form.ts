import { zodResolver } from "@hookform/resolvers/zod";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useForm, useWatch } from "react-hook-form";
import type { z } from "zod";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { useDebounced } from "@/app/_components/editor/use-debounced.ts";
import {
  accessSchema,
  defaultReplyTokens,
  modelSchema,
} from "@/server/models/catalogue/catalogue-schemas.ts";
import type { ProviderPreset } from "@/server/models/provider-presets.ts";
import { type Catalogue, type Model, variablesFor } from "./catalogue.ts";
import type { ProviderForm } from "./use-provider-form.ts";

export type ModelForm = ReturnType<typeof useModelForm>;
export type ListedModel = RouterOutputs["models"]["test"]["models"][number];

export const FREE = { input: 0, output: 0 };

export function useModelForm(catalogue: Catalogue, saved: Model | undefined, provider: ProviderForm) {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const { locks, values } = variablesFor(catalogue, saved?.isDefault);
  const blank = (from: ProviderPreset | undefined) => ({
    name: values.name ?? "",
    contextWindow: values.contextWindow ?? from?.defaultContextWindow,
    vision: false,
    tools: true,
    // Any other address may be a proxy for a model that is paid for.
    price: from?.baseUrl && !from.needsKey ? FREE : null,
  });
  const form = useForm<z.input<typeof modelSchema>, unknown, z.output<typeof modelSchema>>({
    resolver: zodResolver(modelSchema),
    defaultValues: saved ? fieldsOf(saved) : blank(provider.preset),
  });

  const [kind, typed] = useWatch({ control: provider.form.control, name: ["kind", "baseUrl"] });
  const baseUrl = accessSchema.shape.baseUrl.safeParse(useDebounced(typed)).data;
  const describe = (name: string) =>
    trpc.models.describe.queryOptions(
      { spaceId: catalogue.spaceId, kind, baseUrl, name },
      { enabled: Boolean(kind && name.trim()) && baseUrl !== undefined },
    );
  const known = useQuery(describe(useWatch({ control: form.control, name: "name" })));

  /** Takes over what the provider tells about the model, or else what the price list does. */
  async function pick({ id, contextWindow, vision, tools }: ListedModel) {
    const options = { shouldValidate: true };
    form.setValue("name", id, options);
    if (vision !== undefined) form.setValue("vision", vision);
    if (tools !== undefined) form.setValue("tools", tools);
    if (locks.contextWindow) return;
    if (contextWindow) return form.setValue("contextWindow", contextWindow, options);

    const before = form.getValues("contextWindow");
    // The price's field shows a failure.
    const listed = await queryClient.fetchQuery(describe(id)).catch(() => null);
    const untouched = form.getValues("name") === id && form.getValues("contextWindow") === before;
    if (listed?.contextWindow && untouched) form.setValue("contextWindow", listed.contextWindow, options);
  }

  return { form, locks, known, pick, startOver: (from: ProviderPreset) => form.reset(blank(from)) };
}

function fieldsOf({ name, contextWindow, maxOutputTokens, vision, tools, enteredPrice: price }: Model) {
  // A limit that nobody chose goes on following the window.
  const chosen = maxOutputTokens !== defaultReplyTokens(contextWindow);
  return { name, contextWindow, vision, tools, price, maxOutputTokens: chosen ? maxOutputTokens : undefined };
}
