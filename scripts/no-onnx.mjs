// Takes the place of ONNX Runtime in the bundles. transformers.js imports it, and its tokenizers never call it.
export class Tensor {}
