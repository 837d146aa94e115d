import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { useTRPCClient } from "@/app/_api/trpc.tsx";
import type { ModelFields, ProviderFields } from "@/server/models/catalogue/catalogue-schemas.ts";
import type { Model, Provider } from "./catalogue.ts";

export interface Saved {
  provider?: Provider;
  model?: Model;
}

/** Creates what is new and updates what is not. */
export function useSaveConnection(spaceId: string | null, saved: Saved, onSuccess: () => void) {
  const { models } = useTRPCClient();
  // The versions that the form was filled from, whatever has been fetched since.
  const versions = useRef({
    provider: saved.provider?.version ?? 0,
    model: saved.model?.version ?? 0,
  }).current;

  async function save({ provider, model }: { provider?: ProviderFields; model?: ModelFields }) {
    if (!saved.provider) {
      if (provider && model) await models.connect.mutate({ spaceId, provider, model });
      return;
    }
    const providerId = saved.provider.id;
    if (provider) {
      const updated = await models.updateProvider.mutate({
        id: providerId,
        version: versions.provider,
        provider,
      });
      versions.provider = updated.version;
    }
    if (!model) return;
    if (saved.model) await models.update.mutate({ id: saved.model.id, version: versions.model, model });
    else await models.add.mutate({ providerId, model });
  }

  return useMutation({ mutationFn: save, onSuccess });
}
