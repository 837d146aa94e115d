import { type Finding, verdictsOn } from "../../server/doctor/finding.ts";
import { localHost } from "../http/listen.ts";
import type { Settings } from "./read-settings.ts";

const { ok, warning, failed } = verdictsOn("address");

const LOOPBACK = /^(127\.|localhost$|\[?::1\]?$)/;
const PATIENCE_MS = 5000;

export async function checkAddress({ config, unreadable }: Settings): Promise<Finding[]> {
  const blocker = unreadable(/^(HOST|PORT|TROUPE_URL)$/);
  if (blocker) return [warning(`Not checked. Mend ${blocker} first.`)];
  const { host, port, publicUrl } = config;
  const localUrl = `http://${localHost(host)}:${port}`;
  const local = port === 0 ? undefined : await askForHealth(localUrl);

  const findings: Finding[] = [];
  if (!local) findings.push(ok("PORT is 0, so each start picks a free port."));
  else if (local.isTroupe && local.status === 200) findings.push(ok(`Troupe answers at ${localUrl}.`));
  else if (local.isTroupe)
    findings.push(
      warning(
        `Troupe at ${localUrl} is starting or stopping, or has lost its database. Try again, and see its log.`,
      ),
    );
  else if (local.fault === "ECONNREFUSED")
    findings.push(ok(`Troupe is not running at ${localUrl}, and the port is free.`));
  else
    findings.push(
      warning(
        `What is at ${localUrl} is not Troupe (${local.fault}). Stop that program, or change HOST or PORT.`,
      ),
    );

  if (publicUrl)
    return [...findings, await checkPublicUrl(publicUrl, local?.status === 200 && local.isTroupe)];
  if (!LOOPBACK.test(host)) {
    findings.push(
      warning(
        "HOST lets other machines connect, and TROUPE_URL is not set. If they do, passwords cross the network in clear. Put an HTTPS proxy in front: see docs/hosting.md.",
      ),
    );
  }
  return findings;
}

async function checkPublicUrl(url: string, isRunning: boolean): Promise<Finding> {
  const { isTroupe, status, fault, overHttps } = await askForHealth(url);
  if (!isTroupe || status !== 200) {
    const remedy = /CERT|SSL|TLS|VERIFY/.test(fault)
      ? "Renew the proxy's certificate, or name your own authority's in NODE_EXTRA_CA_CERTS."
      : "Check the name's DNS record, and that the proxy is running and passes requests and headers on.";
    const cause = `TROUPE_URL, ${url}, does not lead to a running Troupe from here (${fault}).`;
    return isRunning ? failed(`${cause} ${remedy}`) : warning(`${cause} Start Troupe, and check again.`);
  }
  const { protocol, hostname } = new URL(url);
  if (protocol === "http:" && !LOOPBACK.test(hostname))
    return warning(
      `${url} is not https, so passwords and cookies cross the network in clear. See docs/hosting.md.`,
    );
  if (protocol === "https:" && !overHttps)
    return warning(
      `The Troupe at ${url} does not seem to know that address. Restart it with this TROUPE_URL.`,
    );
  return ok(`${url} leads to Troupe.`);
}

async function askForHealth(url: string) {
  try {
    // A redirect would lead to an address that nobody configured.
    const response = await fetch(`${url}/api/health`, {
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { status, headers } = response;
    const isTroupe = /^\{"status":"ok"|^Troupe is starting|"code":"unavailable"/.test(await response.text());
    return { isTroupe, status, fault: `HTTP ${status}`, overHttps: headers.has("strict-transport-security") };
  } catch (error) {
    const { name, cause } = Object(error);
    return {
      isTroupe: false,
      fault: String(cause?.code ?? (name === "TimeoutError" ? "no answer" : "no connection")),
    };
  }
}
