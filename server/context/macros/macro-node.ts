/** Plain text, or a macro whose arguments may hold more of both. */
export type MacroNode = string | MacroCall;

export interface MacroCall {
  /** In lower case. It is `.` or `$` for a variable's shorthand, and empty for braces around anything else. */
  name: string;
  /** `{{name}}`, `{name}`, or something without braces, such as `<USER>`. */
  form: "double" | "single" | "bare";
  args: MacroNode[][];
  /** The call as written up to its first argument, so that an unknown one can be put back unchanged. */
  opening: string;
  closing: string;
  /** Where it lies in the source, its body included. */
  start: number;
  end: number;
  /** The `#` flag: its body is neither trimmed nor dedented. */
  keepsSpace?: boolean;
  /** What stands between it and its `{{/name}}`. */
  body?: { nodes: MacroNode[]; closer: string };
  variable?: { name: string; operator: string };
}

export const MAX_NESTING = 32;

export function argumentCount({ args }: MacroCall): number {
  return args.length === 1 && args[0]?.length === 0 ? 0 : args.length;
}

/** Parts what was written from the white space around it. White space that a macro yields is kept. */
export function trimNodes(nodes: readonly MacroNode[]) {
  const core = [...nodes];
  let [lead, trail] = ["", ""];
  const first = core[0];
  if (typeof first === "string") {
    core[0] = first.trimStart();
    lead = first.slice(0, first.length - core[0].length);
  }
  const last = core.at(-1);
  if (typeof last === "string") {
    const trimmed = last.trimEnd();
    core[core.length - 1] = trimmed;
    trail = last.slice(trimmed.length);
  }
  return { lead, core, trail };
}
