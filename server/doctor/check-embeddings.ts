import { existsSync } from "node:fs";
import { join } from "node:path";
import { embeddingQueue } from "../../db/schema/index.ts";
import { loadSearchIndex } from "../memory/embeddings/load-embedder.ts";
import { LOCAL_MODELS } from "../memory/embeddings/local-models.ts";
import { embedWithProvider } from "../memory/embeddings/provider-embeddings.ts";
import { loadCatalogue } from "../models/catalogue/load-catalogue.ts";
import type { Services } from "../services.ts";
import { counted, type Finding, PATIENCE_MS, verdictsOn } from "./finding.ts";

const { ok, warning, failed } = verdictsOn("embeddings");

/** A local model is neither fetched nor loaded for this. */
export async function checkEmbeddings(services: Services): Promise<Finding> {
  const { choice, providerId, providerModel, problem } = await loadSearchIndex(services);
  if (choice === "off") return ok("Off. Memories are searched by their words alone.");
  const waiting = `${counted(await services.db.$count(embeddingQueue), "memory waits", "memories wait")} for it.`;

  if (choice === "provider") {
    const provider = (await loadCatalogue(services)).find(({ id }) => id === providerId);
    if (!provider || !providerModel)
      return failed(
        "The connection that made the embeddings was removed. Choose another on the Models page.",
      );
    await embedWithProvider(provider.access, providerModel, ["Hi"], AbortSignal.timeout(PATIENCE_MS));
    return ok(`${providerModel} at ${provider.name} answered. ${waiting}`);
  }

  if (!isInstalled("@huggingface/transformers")) {
    return failed(
      "The package that runs the model is missing. Install Troupe with its optional dependencies, or set TROUPE_EMBEDDINGS=off.",
    );
  }
  if (problem) return failed(problem);
  const { id, file, megabytes } = LOCAL_MODELS[choice];
  const { dataDir, modelHubUrl = "huggingface.co" } = services.config;
  return existsSync(join(dataDir, "models", id, "onnx", `${file}.onnx`))
    ? ok(`${id} is downloaded. ${waiting}`)
    : warning(
        `${id} is not on this machine yet. Troupe fetches its ${megabytes} MB from ${modelHubUrl} when it first needs them. If that is out of reach, set HF_ENDPOINT to a mirror.`,
      );
}

function isInstalled(name: string) {
  try {
    return Boolean(import.meta.resolve(name));
  } catch {
    return false;
  }
}
