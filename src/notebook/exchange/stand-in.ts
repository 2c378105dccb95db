// Python's stand-in for the module `stridescope`. It does what it can do exactly, and raises for the rest.

const LOAD = `    def _load(path, **options):
        import json, pathlib, numpy
        kind = pathlib.Path(path).suffix.lower()
        if kind in (".npy", ".npz"):
            arrays = numpy.load(path)
            return arrays if kind == ".npy" else dict(arrays)
        if kind == ".safetensors":
            from safetensors.numpy import load_file
            return load_file(path)
        if kind == ".json":
            return numpy.array(json.loads(pathlib.Path(path).read_bytes()))
        if kind in (".png", ".jpg", ".jpeg"):
            from PIL import Image
            if (image := Image.open(path)).mode in ("L", "RGB", "RGBA"):
                return numpy.array(image)
        raise NotImplementedError(f"Only Stridescope reads {path} this way: use numpy.loadtxt, pandas or Pillow")
    stridescope.load = _load`;

const LINEAGE = `    def _lineage(*args, **kwargs):
        raise NotImplementedError("Only Stridescope records lineage: run this file with \`stridescope run\`")
    stridescope.sources = stridescope.selectors = stridescope.readers = _lineage`;

const PUZZLE = `    def _puzzle(inputs, solution, *, example=None, **words):
        import numpy
        shown = inputs(numpy.random.default_rng(0)) if example is None else example
        globals().update({name: value.item() if isinstance(value, numpy.generic) else value for name, value in shown.items()})
        print("Not checked: the puzzle's inputs are set, but only Stridescope checks an answer")
    stridescope.puzzle = _puzzle`;

const PARTS: readonly [mention: RegExp, definition: string][] = [
  [/\bshow\b/, '    stridescope.show = lambda *args, **kwargs: None'],
  [/\bdiff\b/, '    stridescope.diff = lambda *args, **kwargs: print("Not compared: diff needs Stridescope")'],
  [/\bload\b/, LOAD],
  [/\bpuzzle\b/, PUZZLE],
  [/\b(sources|selectors|readers)\b/, LINEAGE],
];

/** With only the functions that the code mentions. */
export function standIn(code: string): string {
  return [
    'try:',
    '    import stridescope',
    'except ModuleNotFoundError:',
    '    import sys, types',
    '    stridescope = sys.modules["stridescope"] = types.ModuleType("stridescope")',
    ...PARTS.filter(([mention]) => mention.test(code)).map(([, definition]) => definition),
  ].join('\n');
}
