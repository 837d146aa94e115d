import { calcPrice, waitForUpdate } from "@pydantic/genai-prices";
import { expect, test } from "vitest";
import { costOf, toNanos } from "../price.ts";
import { addressOf, PUBLIC_PROVIDERS } from "./addresses.ts";
import { lookUpModel } from "./price-library.ts";

const at = (baseUrl: string) => ({ kind: "openai-compatible", baseUrl }) as const;

test("a model is priced by where it runs, and free is not unknown", async () => {
  expect(await lookUpModel({ kind: "openai", baseUrl: null }, "gpt-4o-mini-2024-07-18")).toEqual({
    price: { input: 0.15, output: 0.6, cacheRead: 0.075, cacheWrite: 0.15 },
    contextWindow: 128_000,
  });
  const priceOf = async (...model: Parameters<typeof lookUpModel>) => (await lookUpModel(...model)).price;
  expect(await priceOf({ kind: "openai", baseUrl: "http://127.0.0.1:8080/v1" }, "gpt-4o-mini")).toBeNull();
  expect(await priceOf(at("https://models.example/v1"), "gpt-4o-mini")).toBeNull();
  expect(await priceOf({ kind: "openai", baseUrl: null }, "not-a-model")).toBeNull();
  expect(await priceOf({ kind: "openai", baseUrl: null }, "whisper-1")).toBeNull();
  expect(await priceOf(at("https://openrouter.ai/api/v1"), "deepseek/deepseek-r1:free")).toEqual({
    input: 0,
    output: 0,
    cacheRead: 0,
    cacheWrite: 0,
  });
  expect(await priceOf({ kind: "openai", baseUrl: null }, "text-embedding-3-small")).toMatchObject({
    input: 0.02,
  });
});

test("costs agree with the library's own sums, on both sides of a long-context tier", async () => {
  const timestamp = new Date();
  let tiered = 0;
  const library = (await waitForUpdate()) ?? [];
  for (const provider of PUBLIC_PROVIDERS) {
    const providerApiUrl = addressOf(provider);
    const listed = library.find(({ api_pattern }) => new RegExp(api_pattern).test(providerApiUrl));
    expect(listed, provider.name).toBeDefined();
    for (const { id } of listed.models) {
      const { price } = await lookUpModel(provider, id, timestamp);
      if (!price) continue;
      if (price.long) tiered++;
      for (const inputTokens of [9000, ...(price.long ? [price.long.above, price.long.above + 1] : [])]) {
        const theirs = calcPrice(
          {
            input_tokens: inputTokens,
            cache_read_tokens: 4000,
            cache_write_tokens: 1000,
            output_tokens: 300,
          },
          id,
          { providerApiUrl, timestamp },
        );
        const ours = costOf(
          { inputTokens, cacheReadTokens: 4000, cacheWriteTokens: 1000, outputTokens: 300 },
          price,
        );
        expect(Math.abs(ours - toNanos(theirs.input_price + theirs.output_price)), id).toBeLessThan(2);
      }
    }
  }
  expect(tiered).toBeGreaterThan(10);
});
