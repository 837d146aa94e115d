import type { Config } from "../../config.ts";
import type { ProviderAccess } from "../model-target.ts";

// The TROUPE_MODEL variables describe the installation's default model. Each one that is set is laid over that
// model as it is read, so unsetting it brings the dashboard's value back.

/** The variable that locks each field of the default model. */
export function modelLocks({ model }: Config) {
  return {
    name: model.id ? "TROUPE_MODEL" : null,
    kind: model.provider ? "TROUPE_MODEL_PROVIDER" : null,
    baseUrl: model.url ? "TROUPE_MODEL_URL" : null,
    key: model.key ? "TROUPE_MODEL_KEY" : null,
    contextWindow: model.contextWindow ? "TROUPE_MODEL_CONTEXT" : null,
  };
}

export const defaultModelLock = (config: Config) => Object.values(modelLocks(config)).find(Boolean) ?? null;

export function accessWithVariables({ model }: Config, stored: ProviderAccess): ProviderAccess {
  const kind = model.provider ?? stored.kind;
  const baseUrl = model.url ?? (kind === stored.kind ? stored.baseUrl : null);
  // A stored key is sent only to the place that it was stored for.
  const apiKey = model.key ?? (sameDestination(stored, { kind, baseUrl }) ? stored.apiKey : null);
  return { kind, baseUrl, apiKey };
}

export function sameDestination(a: Omit<ProviderAccess, "apiKey">, b: Omit<ProviderAccess, "apiKey">) {
  const origin = (baseUrl: string | null) => baseUrl && URL.parse(baseUrl)?.origin;
  return a.kind === b.kind && origin(a.baseUrl) === origin(b.baseUrl);
}
