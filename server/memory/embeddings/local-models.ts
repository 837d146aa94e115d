/** ONNX models with 8-bit weights, fetched from their makers' pages on Hugging Face. */
export const LOCAL_MODELS = {
  local: { id: "Xenova/all-MiniLM-L6-v2", file: "model_quantized", megabytes: 24 },
  multilingual: {
    id: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    file: "model_quint8_avx2",
    megabytes: 128,
  },
} as const;

export type LocalModel = (typeof LOCAL_MODELS)[keyof typeof LOCAL_MODELS];

export interface WorkerSetup {
  model: LocalModel;
  folder: string;
  hubUrl?: string;
}

export type WorkerReport =
  | { type: "progress"; share: number }
  | { type: "ready" }
  | { type: "vector"; vector: Float32Array }
  | { type: "failed"; stage: "runtime" | "download" | "load"; message: string };
