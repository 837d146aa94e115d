import type { ContextPersona, Variables, World } from "../input.ts";
import { expandMacros } from "./expand-macros.ts";
import { identityScope } from "./scopes.ts";

export interface TextSetting {
  persona: ContextPersona;
  userName: string;
  variables?: Partial<Variables>;
  seed?: string;
  timeZone?: string | null;
}

export function expandText(text: string, setting: TextSetting, _world: Pick<World, "now" | "random">) {
  const scope = identityScope({ char: setting.persona.name, user: setting.userName });
  return { text: expandMacros(text, scope), variables: { local: {}, global: {}, ...setting.variables } };
}
