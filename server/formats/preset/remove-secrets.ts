import { isObject } from "../fields/json.ts";

const CONNECTION_FIELDS = [
  "reverse_proxy",
  "custom_include_headers",
  "custom_include_body",
  "custom_exclude_body",
  "vertexai_region",
  "vertexai_express_project_id",
  "azure_deployment_name",
  "workers_ai_account_id",
];

/** Forks and extensions have their own names for the same things. */
const SECRET_NAME =
  /passw(or)?d|api[_-]?key|secret|authorization|credential|service_account|(access|auth|api|bearer)[_-]?token|^token$/i;
const ADDRESS_NAME = /(custom|base|proxy|api|server)[_-]?url|endpoint$|^prox(y|ies)$/i;

function isSecret(key: string, value: unknown) {
  if (CONNECTION_FIELDS.includes(key) || key === "proxy_password") return true;
  return typeof value !== "boolean" && (SECRET_NAME.test(key) || ADDRESS_NAME.test(key));
}

/** Removes addresses and passwords at any depth, and returns the names of those that held something. */
export function removeSecrets(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(removeSecrets);
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (!isSecret(key, inner)) return removeSecrets(inner);
    delete value[key];
    return ["null", '""', "[]", "{}"].includes(JSON.stringify(inner)) ? [] : [key];
  });
}
