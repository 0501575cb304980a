// The files of a model that runs in the browser, as transformers.js lays them out.

export const DEFAULT_BROWSER_MODEL = 'onnx-community/Qwen3-0.6B-ONNX';

export const WEIGHT_FILES = {
  q4f16: 'onnx/model_q4f16.onnx',
  q8: 'onnx/model_quantized.onnx',
  q4: 'onnx/model_q4.onnx',
  fp32: 'onnx/model.onnx',
} as const;
export type Precision = keyof typeof WEIGHT_FILES;

export const DEVICES = ['webgpu', 'wasm'] as const;
export type Device = (typeof DEVICES)[number];

/** Best first. A GPU that is offered only the processor's file leaves the work to the processor. */
export const PRECISIONS: Record<Device, Precision[]> = {
  webgpu: ['q4f16', 'q4', 'q8', 'fp32'],
  wasm: ['q8', 'q4', 'fp32'],
};

export const filesOf = (precision: Precision): string[] => [
  'config.json',
  'generation_config.json',
  WEIGHT_FILES[precision],
  `${WEIGHT_FILES[precision]}_data`,
];

/** What one device would download. */
export interface Offer {
  id: string;
  from: 'folder' | 'hub';
  precision: Precision;
  files: { name: string; bytes: number }[];
}

export const bytesOf = ({ files }: Offer): number => files.reduce((sum, { bytes }) => sum + bytes, 0);
