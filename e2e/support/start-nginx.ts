import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";

const HOSTING = join(import.meta.dirname, "../../docs/hosting.md");

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** The site from the manual, with only its name, ports and certificate changed, on loopback. */
export async function startNginx(folder: string, ports: { https: number; http: number; troupe: string }) {
  const [certificate, key] = [join(folder, "fullchain.pem"), join(folder, "privkey.pem")];
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate];
  execFileSync("openssl", [...request, ...subject], { stdio: "ignore" });

  const [, site] = /```nginx\n(.*?)```/s.exec(readFileSync(HOSTING, "utf8"));
  const local = site
    .replaceAll("/etc/letsencrypt/live/troupe.example.com", folder)
    .replaceAll("troupe.example.com", "localhost")
    .replace(/^ *listen \[::\].*\n/gm, "")
    .replace("listen 443", `listen 127.0.0.1:${ports.https}`)
    .replace("listen 80", `listen 127.0.0.1:${ports.http}`)
    .replace("127.0.0.1:3000", `127.0.0.1:${ports.troupe}`);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  // Debian's nginx.conf turns gzip on too.
  const http = `access_log off; gzip on; ${temporary.join(" ")}\n${local}`;
  writeFileSync(join(folder, "nginx.conf"), `daemon off; pid nginx.pid; events {} http { ${http} }`);
  // Started by root, its workers run as nobody.
  chmodSync(folder, 0o755);

  const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  await once(child, "spawn");
  const ended = once(child, "exit");
  await expect(async () => {
    const socket = connect(ports.https, "127.0.0.1");
    await once(socket, "connect");
    socket.destroy();
  }).toPass({ timeout: 30_000 });
  return {
    certificate,
    async [Symbol.asyncDispose]() {
      child.kill();
      await ended;
    },
  };
}
