import type { NextConfig } from 'next';
import { FIXED_HEADERS } from './lib/server/security-headers';

process.env.NEXT_TELEMETRY_DISABLED = '1';

const config: NextConfig = {
  // A self-contained server, so that an installed package needs no dependencies.
  output: 'standalone',
  outputFileTracingExcludes: { '*': ['node_modules/@img/**', 'node_modules/sharp/**', 'node_modules/typescript/**'] },
  // Only transformers.js's tokenizers are used. Its model runtimes would add hundreds of megabytes.
  turbopack: {
    resolveAlias: {
      '@huggingface/transformers': './node_modules/@huggingface/transformers/dist/transformers.web.js',
      'onnxruntime-web/webgpu': './scripts/no-onnx.mjs',
      'onnxruntime-common': './scripts/no-onnx.mjs',
    },
  },
  images: { unoptimized: true },
  poweredByHeader: false,
  // `next dev` would otherwise write files into the checkout.
  agentRules: false,
  experimental: { agentUpgrade: false },
  // `npm run typecheck` does this, so that `npm start` does not wait for it.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    { source: '/:path*', headers: Object.entries(FIXED_HEADERS).map(([key, value]) => ({ key, value })) },
  ],
};

export default config;
