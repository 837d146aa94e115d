interface Started {
  host: string;
  localUrl: string;
  publicUrl?: string;
  setupToken: string | null;
}

/** What `troupe start` says once it serves. */
export function welcome({ host, localUrl, publicUrl, setupToken }: Started) {
  const url = publicUrl ?? localUrl;
  const setupLink = setupToken && `${url}/setup?token=${encodeURIComponent(setupToken)}`;

  const lines = [`Troupe is running at ${url}${publicUrl ? ` (listening on ${localUrl})` : ""}`];
  if (setupLink) {
    lines.push("", "Open this one-time link to set it up:", `  ${setupLink}`);
    if (!publicUrl) lines.push("", ...remoteHint(host, new URL(localUrl)));
  }
  return { url, localUrl, setupLink, text: lines.join("\n") };
}

/** The same, from a process that has no dashboard. */
export function welcomeWithoutPages(roles: readonly string[], localUrl: string) {
  const text = `Troupe is running as a ${roles.join(" and ")}. Its health is at ${localUrl}/api/health`;
  return { roles, localUrl, text };
}

function remoteHint(host: string, local: URL): string[] {
  const port = local.port || "80";
  const tunnel = `  ssh -L ${port}:${local.hostname}:${port} USER@THIS-MACHINE`;
  return /^(127\.|localhost$|::1$)/.test(host)
    ? ["On a remote machine? Run this on your own computer first, then open the link there:", tunnel]
    : [
        "On a remote machine? Put its address into the link, or keep your password off the network with:",
        tunnel,
      ];
}
