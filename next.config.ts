import type { NextConfig } from "next";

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
};

export default config;
