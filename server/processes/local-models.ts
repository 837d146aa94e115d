import type { LocalModels } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { listLiveProcesses } from "./live-processes.ts";

export function ownLocalModels({ embeddings, trialModel }: Services): LocalModels {
  const local = embeddings.state();
  const { downloaded, receivedBytes } = trialModel.state();
  return {
    embedding: local && { ready: local.ready, downloaded: local.downloaded, failed: Boolean(local.failure) },
    trial: { downloaded, receivedBytes, installing: trialModel.installing },
  };
}

/** In every live process, this one first. */
export async function allLocalModels(services: Services) {
  const { id, roles } = services.process;
  const own = { roles, ...ownLocalModels(services) };
  const others = (await listLiveProcesses(services.db)).filter((other) => other.id !== id);
  return [own, ...others.map(({ roles, localModels }) => ({ roles, ...localModels }))];
}
