import type { World } from "./world.ts";

export interface FakeFile {
  name: string;
  bytes: Uint8Array;
  /** The default is `image/png`. */
  mediaType?: string;
  width?: number;
  height?: number;
}

/** Starts to serve a file, and gives it in the form that a message lists. */
export function upload(
  world: World,
  channelId: string,
  { name, bytes, mediaType = "image/png", width, height }: FakeFile,
) {
  const id = world.nextId();
  const path = `/attachments/${channelId}/${id}/${encodeURIComponent(name)}`;
  world.files.set(path, { bytes, mediaType });
  const url = world.origin + path;
  return {
    id,
    filename: name,
    url,
    proxy_url: url,
    size: bytes.length,
    content_type: mediaType,
    width,
    height,
  };
}
