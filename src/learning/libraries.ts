/** The libraries that the gallery and the reference can be narrowed to, by their modules. */
export const LIBRARIES: ReadonlyMap<string, string> = new Map([
  ['numpy', 'NumPy'],
  ['torch', 'PyTorch'],
  ['tensorflow', 'TensorFlow'],
  ['einops', 'einops'],
  ['nd4j', 'ND4J'],
]);
