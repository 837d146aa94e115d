import { type ResolveFnOutput, registerHooks } from "node:module";

/**
 * Node parses a package's whole `exports` map again for every import into it or within it. Drizzle's is 180 kB and
 * is met a thousand times, which would be a third of a start. So each of its modules is looked up once.
 */
export function resolveDrizzleOnce() {
  const known = new Map<string, ResolveFnOutput>();
  registerHooks({
    resolve(specifier, context, next) {
      const { parentURL = "", conditions } = context;
      const isWithin = specifier.startsWith(".") && parentURL.includes("/node_modules/drizzle-orm/");
      if (!(isWithin || specifier.startsWith("drizzle-orm")) || !conditions.includes("import"))
        return next(specifier, context);
      const key = isWithin ? new URL(specifier, parentURL).href : specifier;
      const resolved = known.get(key) ?? next(specifier, context);
      known.set(key, resolved);
      return { ...resolved, shortCircuit: true };
    },
  });
}
