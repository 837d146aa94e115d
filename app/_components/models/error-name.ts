const ERROR_NAMES: Record<string, string> = {
  unreachable: "Provider not reached",
  dns: "Address not found",
  tls: "Certificate refused",
  timeout: "Took too long",
  bad_address: "Wrong address",
  bad_key: "Key refused",
  forbidden: "Not allowed by the provider",
  quota: "Out of credit",
  rate_limit: "Too many requests",
  unknown_model: "Unknown model",
  context_too_long: "Prompt too long",
  no_tools: "Tools refused",
  no_schema: "Reply format refused",
  rejected: "Request refused",
  server_error: "Provider’s own error",
  cut_stream: "Reply cut off",
  held_back: "Held back during an outage",
  unknown: "Unknown cause",
};

export const errorName = (kind: string) =>
  ERROR_NAMES[kind] ?? kind.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
