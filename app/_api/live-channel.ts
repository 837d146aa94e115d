/** The `BroadcastChannel` on which a browser's tabs share their chats' stream. */
export const LIVE_CHANNEL = "troupe:live";

/** The stream began under the cookie that is now gone, so the tab that holds it must connect again. */
export function announceSignOut() {
  const channel = new BroadcastChannel(LIVE_CHANNEL);
  channel.postMessage({ kind: "signed-out" });
  channel.close();
}
