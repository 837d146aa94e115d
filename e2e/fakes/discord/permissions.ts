export const PERMISSIONS = {
  view: 1n << 10n,
  send: 1n << 11n,
  readHistory: 1n << 16n,
  mentionEveryone: 1n << 17n,
  manageThreads: 1n << 34n,
  sendInThreads: 1n << 38n,
};

export type Permission = keyof typeof PERMISSIONS;

/** What a new server lets everyone do. It includes pinging everyone, so a careless bot would succeed. */
export const DEFAULT_PERMISSIONS: Permission[] = [
  "view",
  "send",
  "readHistory",
  "mentionEveryone",
  "sendInThreads",
];

export function permissionBits(names: Iterable<Permission>): string {
  return String([...names].reduce((bits, name) => bits | PERMISSIONS[name], 0n));
}
