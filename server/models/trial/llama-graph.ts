import { open, readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { createGraph, TYPES } from "./onnx-format.ts";

const WEIGHTS = "model.safetensors";

const configSchema = z.object({
  model_type: z.literal("llama"),
  tie_word_embeddings: z.literal(true),
  hidden_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  max_position_embeddings: z.int(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  vocab_size: z.int(),
});

const entrySchema = z.object({
  dtype: z.literal("BF16"),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** A safetensors file is the length of a JSON index, the index, and the tensors. */
async function readIndex(path: string) {
  await using file = await open(path);
  const length = (await file.read(Buffer.alloc(8), 0, 8, 0)).buffer.readUInt32LE();
  const { buffer } = await file.read(Buffer.alloc(Math.min(length, 2 ** 20)), { position: 8 });
  return { start: 8 + length, entries: z.record(z.string(), z.unknown()).parse(JSON.parse(String(buffer))) };
}

/** An ONNX graph of a Llama model that reads the weights, as their maker published them, from the same folder. */
export async function llamaGraph(folder: string) {
  const config = configSchema.parse(JSON.parse(await readFile(join(folder, "config.json"), "utf8")));
  const { start, entries } = await readIndex(join(folder, WEIGHTS));
  const { input, output, floats, integer, external, node, toModel } = createGraph();
  const headSize = config.hidden_size / config.num_attention_heads;

  function stored(name: string) {
    const {
      shape,
      data_offsets: [from, to],
    } = entrySchema.parse(entries[`model.${name}.weight`]);
    return external("bfloat16", shape, { location: WEIGHTS, offset: start + from, length: to - from });
  }
  const cast = (value: string, type: keyof typeof TYPES) => node("Cast", [value], { to: TYPES[type] });
  const weight = (name: string) => cast(stored(name), "float");
  const linear = (value: string, name: string, outputs?: string[]) =>
    node("com.microsoft:FusedMatMul", [value, weight(name)], { transB: 1 }, outputs);
  const norm = (value: string, name: string) =>
    node("SimplifiedLayerNormalization", [value, weight(name)], { epsilon: { float: config.rms_norm_eps } });

  const half = headSize / 2;
  const rotations = [Math.cos, Math.sin].map((turn) =>
    floats(
      [config.max_position_embeddings, half],
      Float32Array.from({ length: config.max_position_embeddings * half }, (_, at) =>
        turn(Math.floor(at / half) / config.rope_theta ** ((at % half) / half)),
      ),
    ),
  );

  const tokens = input("input_ids", "int64", [1, "sequence_length"]);
  const length = node("Shape", [input("attention_mask", "int64", [1, "total_sequence_length"])], {
    start: 1,
  });
  const lengths = [cast(node("Sub", [length, integer(1)]), "int32"), cast(length, "int32")];
  let state = cast(node("Gather", [stored("embed_tokens"), tokens]), "float");

  for (let at = 0; at < config.num_hidden_layers; at++) {
    const layer = `layers.${at}`;
    const cache = (length: string) => [1, config.num_key_value_heads, length, headSize];
    const parts = ["key", "value"];
    const past = parts.map((part) =>
      input(`past_key_values.${at}.${part}`, "float", cache("past_sequence_length")),
    );
    const present = parts.map((part) => output(`present.${at}.${part}`, cache("total_sequence_length")));

    const asking = norm(state, `${layer}.input_layernorm`);
    const attended = node(
      "com.microsoft:GroupQueryAttention",
      [
        ...["q", "k", "v"].map((part) => linear(asking, `${layer}.self_attn.${part}_proj`)),
        ...past,
        ...lengths,
        ...rotations,
      ],
      { num_heads: config.num_attention_heads, kv_num_heads: config.num_key_value_heads, do_rotary: 1 },
      [`attended.${at}`, ...present],
    );
    state = node("Add", [state, linear(attended, `${layer}.self_attn.o_proj`)]);

    const normed = norm(state, `${layer}.post_attention_layernorm`);
    const gate = linear(normed, `${layer}.mlp.gate_proj`);
    const opened = node("Mul", [gate, node("Sigmoid", [gate])]);
    const mixed = node("Mul", [opened, linear(normed, `${layer}.mlp.up_proj`)]);
    state = node("Add", [state, linear(mixed, `${layer}.mlp.down_proj`)]);
  }

  // Only the last position chooses the next token.
  const last = node("Gather", [state, integer(-1)], { axis: 1 });
  linear(norm(last, "norm"), "embed_tokens", [output("logits", [1, 1, config.vocab_size])]);
  return toModel();
}
