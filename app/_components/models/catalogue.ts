import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import { PROVIDER_PRESETS, type ProviderPreset } from "@/server/models/provider-presets.ts";

export type Catalogue = RouterOutputs["models"]["list"];
export type Provider = Catalogue["providers"][number];
export type Model = Provider["models"][number];
export type Locks = Partial<Catalogue["locks"]>;
export type LockedValues = Partial<Catalogue["lockedValues"]>;

export function defaultOf({ providers }: Catalogue) {
  const provider = providers.find(({ holdsDefault }) => holdsDefault);
  const model = provider?.models.find(({ isDefault }) => isDefault);
  return provider && model && { provider, model };
}

/** The ready choice with this address, or else the one of its kind that suggests none. */
export function presetOf({ kind, baseUrl }: Pick<Provider, "kind" | "baseUrl">) {
  const ofKind = PROVIDER_PRESETS.filter((preset) => preset.kind === kind);
  return ofKind.find((preset) => preset.baseUrl === baseUrl) ?? ofKind.find((preset) => !preset.baseUrl);
}

/** A server's own key has a closed list of addresses, each of which is a ready choice. */
export function presetsAt(addresses: NonNullable<Catalogue["addresses"]>): ProviderPreset[] {
  return addresses.map(({ name, kind, baseUrl }, index) => {
    const usual = PROVIDER_PRESETS.find(
      (one) => one.needsKey && one.kind === kind && one.baseUrl === baseUrl,
    );
    const hint = usual?.hint ?? `Its address is ${baseUrl}.`;
    const defaultContextWindow = usual?.defaultContextWindow ?? 8192;
    return { id: `address-${index}`, label: name, kind, baseUrl, needsKey: true, hint, defaultContextWindow };
  });
}

/** The ready choices that do not contradict a variable. */
export function presetsAllowedBy({ kind, baseUrl }: LockedValues) {
  const fits = (preset: ProviderPreset) =>
    (!kind || preset.kind === kind) && (!baseUrl || presetOf({ kind: preset.kind, baseUrl }) === preset);
  return PROVIDER_PRESETS.filter(fits);
}

/** Variables describe the default model, so they bind a form about it, or about the model that will become it. */
export function variablesFor(
  catalogue: Catalogue,
  isDefault = false,
): { locks: Locks; values: LockedValues } {
  const binds = isDefault || !defaultOf(catalogue);
  return binds ? { locks: catalogue.locks, values: catalogue.lockedValues } : { locks: {}, values: {} };
}
