import { entriesOf, loadCatalogue } from "../models/catalogue/load-catalogue.ts";
import { mayUse } from "../models/catalogue/usable-models.ts";
import type { Services } from "../services.ts";
import type { Space } from "../spaces/find-space.ts";
import type { Manifest } from "./bundle-schema.ts";

/** The models that a server may use, by their names alone: no address and no key. */
export async function serverModels(services: Services, space: Space): Promise<Manifest["models"]> {
  return entriesOf(await loadCatalogue(services, space.id))
    .filter((entry) => mayUse(space, entry))
    .map(({ id, model, provider }) => ({ id, name: model.name, provider: provider.name }));
}
