import sharp from "sharp";
import { expect } from "vitest";
import type { startInProcess } from "./in-process.ts";

export const square = (side = 8) =>
  sharp({ create: { width: side, height: side, channels: 3, background: "gold" } });

/** The Stickers page of a space, as its owner uses it. */
export function galleryOf(t: Awaited<ReturnType<typeof startInProcess>>, spaceId: string) {
  const list = () => t.api.expressions.list.query({ spaceId });
  const find = async (name: string) => (await list()).items.find((item) => item.callName === name);
  /** Waits for it to be synced. */
  async function item(name: string) {
    await expect.poll(() => find(name)).toBeDefined();
    return find(name);
  }
  return {
    list,
    find,
    item,
    async upload(query: Record<string, string>, bytes?: Uint8Array) {
      const path = `/api/spaces/${spaceId}/expressions?${new URLSearchParams(query)}`;
      return (
        await t.request(path, { method: "POST", body: bytes ?? (await square().png().toBuffer()) })
      ).json();
    },
    addLink: (name: string, more = {}) =>
      t.api.expressions.addLink.mutate({
        spaceId,
        expression: { name, link: "https://example.com/a.gif", ...more },
      }),
    async change(name: string, changes: object) {
      const { id, version } = await item(name);
      return t.api.expressions.update.mutate({ id, version, changes });
    },
  };
}
