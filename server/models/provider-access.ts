import { ModelError } from "./model-error.ts";
import type { ProviderAccess } from "./model-target.ts";
import { OWN_ADDRESSES } from "./provider-kinds.ts";

/** Always spelled out, because the SDK would otherwise take an address from its own environment variables. */
export function baseUrlOf({ kind, baseUrl }: ProviderAccess): string {
  const url = URL.parse(baseUrl?.trim() || (OWN_ADDRESSES[kind] ?? ""));
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new ModelError(
      "bad_address",
      "The provider needs an address that starts with http:// or https://, such as http://127.0.0.1:8080/v1.",
    );
  }
  // An address is shown in errors and in the inspector, so it must not hold a secret.
  if (url.username || url.password || url.search) {
    throw new ModelError(
      "bad_address",
      "The provider's address cannot hold a name, a password or a “?” part. Put the key in the key field.",
    );
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}

/** Empty for none, never undefined, for the same reason. */
export function apiKeyOf({ apiKey }: ProviderAccess): string {
  const key = apiKey?.trim() ?? "";
  if (/[^ -~]/.test(key)) {
    throw new ModelError(
      "bad_key",
      "The key has a line break or a character that no key contains. Copy it again from the provider's site.",
    );
  }
  return key;
}
