import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const WORDS = ["[UNK]", "<|im_end|>", "assistant", "Hello", "from", "here", "again"];
const NEXT = { assistant: "Hello", Hello: "from", from: "here", here: "<|im_end|>", again: "again" };
const SIZE = 16;

const vector = (value: number) => ({ shape: [SIZE], values: Array<number>(SIZE).fill(value) });
const matrix = (cell: (row: number, column: number) => boolean) => ({
  shape: [SIZE, SIZE],
  values: Array.from({ length: SIZE ** 2 }, (_, at) => Number(cell(Math.floor(at / SIZE), at % SIZE))),
});

/** Weights under which each word is followed by its `NEXT`. */
function weights() {
  const same = matrix((row, column) => row === column);
  const follows = new Map(
    Object.entries(NEXT).map(([word, next]) => [WORDS.indexOf(word), WORDS.indexOf(next)]),
  );
  const tensors = {
    embed_tokens: same,
    norm: vector(64),
    "layers.0.input_layernorm": vector(1),
    "layers.0.post_attention_layernorm": vector(1),
    ...Object.fromEntries(
      [..."qkvo"].map((part) => [`layers.0.self_attn.${part}_proj`, matrix(() => false)]),
    ),
    "layers.0.mlp.gate_proj": same,
    "layers.0.mlp.up_proj": same,
    "layers.0.mlp.down_proj": matrix((row, column) => follows.get(column) === row),
  };
  const all: number[] = [];
  const entries = Object.entries(tensors).map(([name, { shape, values }]) => [
    `model.${name}.weight`,
    { dtype: "BF16", shape, data_offsets: [all.length * 2, all.push(...values) * 2] },
  ]);
  const index = JSON.stringify(Object.fromEntries(entries)).padEnd(2048);
  // A bfloat16 is the upper half of a float.
  const halves = new Uint16Array(Float32Array.from(all).buffer).filter((_, at) => at % 2 === 1);
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(2048n).buffer),
    Buffer.from(index),
    Buffer.from(halves.buffer),
  ]);
}

const FILES: Record<string, object> = {
  "config.json": {
    ...{ model_type: "llama", tie_word_embeddings: true, hidden_size: SIZE, vocab_size: SIZE },
    ...{ num_hidden_layers: 1, num_attention_heads: 1, num_key_value_heads: 1 },
    ...{ max_position_embeddings: 8192, rms_norm_eps: 1e-5, rope_theta: 10_000 },
  },
  "generation_config.json": { eos_token_id: 1, pad_token_id: 1 },
  "tokenizer_config.json": {
    chat_template:
      "{% for message in messages %}{{ message.content }} {% endfor %}{% if 'forever' in messages[-1].content %}again{% else %}assistant{% endif %}",
  },
  "tokenizer.json": {
    added_tokens: [{ id: 1, content: "<|im_end|>", special: true }],
    normalizer: null,
    pre_tokenizer: { type: "WhitespaceSplit" },
    post_processor: null,
    decoder: { type: "WordPiece", prefix: "##" },
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])),
    },
  },
  "model.safetensors": weights(),
};

/**
 * Serves a Llama of 2,000 weights under any name, as Hugging Face would. The real runtime runs it. It answers
 * "Hello from here", or to a message with "forever" in it, "again" without end.
 */
export async function startFakeHub() {
  const hub = {
    weights: "whole" as "whole" | "missing" | "cut" | "stalled" | "damaged",
    requests: [] as string[],
  };
  const server = createServer((request, response) => {
    const name = request.url?.split("/resolve/main/")[1] ?? "";
    hub.requests.push(name);
    const file = FILES[name];
    const isWeights = Buffer.isBuffer(file);
    if (!file || (isWeights && hub.weights === "missing")) return void response.writeHead(404).end();
    if (!isWeights) return void response.end(JSON.stringify(file));
    if (hub.weights === "whole") return void response.end(file);
    if (hub.weights === "damaged") return void response.end("<html>Sign in to this network</html>");
    response.writeHead(200, { "content-length": file.length });
    response.write(file.subarray(0, 100), () => hub.weights === "cut" && response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(hub, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  });
}
