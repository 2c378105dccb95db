export const words = (text) => text.trim().split(/\s+/);

/** The same call for a function of torch, its method and, where `names` has it, the in-place method. */
export const everyForm = (names, call) =>
  Object.fromEntries(
    words(names).flatMap((name) =>
      (name.endsWith('_') ? [`Tensor.${name}`] : [`torch.${name}`, `Tensor.${name}`]).map((form) => [form, call]),
    ),
  );

export const under = (prefix, names, call) =>
  Object.fromEntries(words(names).map((name) => [`${prefix}.${name}`, call]));
/** A layer is made and then called: `f(settings)(inputs)`. */
export const layers = (names, settings, inputs = 'a') => under('torch.nn', names, `${settings})(${inputs}`);
export const functions = (names, call) => under('torch.nn.functional', names, call);
