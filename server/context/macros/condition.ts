import type { MacroScope } from "./macro-scope.ts";
import { VARIABLE_NAME } from "./parse-macros.ts";
import { isTruthy } from "./variable-macros.ts";

const VARIABLE = new RegExp(`^[.$]${VARIABLE_NAME}$`, "u");
const NEGATION = /^!\s*/;

/**
 * Decides `{{if}}`. Only what the author wrote can negate, or name a tool, a variable or a macro. What a
 * nested macro yields is a value, whatever it looks like.
 */
export function conditionTest(
  testTool: MacroScope["test"],
  variable: (key: string) => string | undefined,
  macro: (name: string) => string | undefined,
): MacroScope["test"] {
  return (whole, wholeWritten) => {
    const negated = NEGATION.test(wholeWritten);
    const condition = negated ? whole.replace(NEGATION, "") : whole;
    const written = wholeWritten.replace(NEGATION, "");
    const value = () => {
      if (condition !== written) return condition;
      if (VARIABLE.test(written)) return variable(written);
      return (/^\w+$/.test(written) ? macro(written) : undefined) ?? written;
    };
    return (testTool?.(condition, written) ?? isTruthy(value())) !== negated;
  };
}
