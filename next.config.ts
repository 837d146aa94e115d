import type { NextConfig } from "next";

const development = process.env.NODE_ENV === "development";

const contentSecurityPolicy = [
  "default-src 'self'",
  // A remote image would tell its host who is reading, and a model can be talked into writing one.
  "img-src 'self' data: blob:",
  // Next hydrates through inline scripts, and its development build evaluates modules from strings.
  `script-src 'self' 'unsafe-inline'${development ? " 'unsafe-eval'" : ""}`,
  "style-src 'self' 'unsafe-inline'",
  "object-src 'none'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

const securityHeaders = [
  { key: "Content-Security-Policy", value: contentSecurityPolicy },
  { key: "Referrer-Policy", value: "same-origin" },
  { key: "X-Content-Type-Options", value: "nosniff" },
  { key: "X-Frame-Options", value: "DENY" },
];

const config: NextConfig = {
  // Compression holds bytes back, which stalls streamed replies.
  compress: false,
  poweredByHeader: false,
  images: { unoptimized: true },
  // `npm test` checks the types, so a first start does not have to wait for it.
  typescript: { ignoreBuildErrors: true },
  allowedDevOrigins: ["127.0.0.1"],
  devIndicators: false,
  agentRules: false,
  experimental: { agentUpgrade: false, mcpServer: false, optimizePackageImports: ["radix-ui"] },
  headers: async () => [{ source: "/:path*", headers: securityHeaders }],
};

export default config;
