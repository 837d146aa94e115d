import type { BundleJob } from "./bundle-job.ts";
import type { Manifest } from "./bundle-schema.ts";

/** `usable` holds only what the owner allows this server, so a file cannot reach any other. */
export function matchModels({ bundle, modelIds, step }: BundleJob, usable: Manifest["models"]) {
  for (const { id, name, provider } of bundle.models) {
    const namesakes = usable.filter((model) => model.name === name);
    const match = [
      usable.filter((model) => model.id === id),
      namesakes,
      namesakes.filter((model) => model.provider === provider),
    ].find(({ length }) => length === 1)?.[0];
    if (match) modelIds.set(id, match.id);
    else {
      const why =
        namesakes.length > 1
          ? "Several connections have a model of that name."
          : "This server has no model of that name that it may use.";
      step("skipped", `Model ${name}`, `${why} Where the file chose it, this server's own choice applies.`);
    }
  }
}
