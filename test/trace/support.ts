import { expect } from 'vitest';
import { snapshot } from '../../src/engine/tensor';
import { loadModules } from '../../src/runtime/libraries';
import { Program, tryParse } from '../../src/runtime/program';
import { searchSources } from '../../src/trace/lineage/backward';
import { searchReaders } from '../../src/trace/lineage/forward';
import { complete } from '../../src/trace/lineage/search';

// Found by folder, so that a library added later is included without being listed here.
const everyLibrary = Object.values(
  import.meta.glob(['../../src/libraries/*/index.ts', '../../src/libraries/numpy/masked/index.ts'], { eager: true }),
);
export const modules = new Map([...(await loadModules('')), ...everyLibrary.flatMap(({ library }) => [...library])]);

/** A recorded run that can be continued and asked about its variables. */
export class Run {
  stdout = '';
  readonly program;

  constructor(options = {}) {
    const write = (text, stream) => {
      if (stream === 'stdout') this.stdout += text;
    };
    this.program = new Program({
      modules,
      write,
      remark: () => undefined,
      seed: 1,
      trace: true,
      timeoutSeconds: 50,
      ...options,
    });
  }

  get recorder() {
    return this.program.recorder;
  }

  /** Returns the failure, if there is one. */
  attempt(text) {
    const parsed = tryParse({ name: 'test', text });
    return parsed.failure ?? this.program.run(parsed.block);
  }

  execute(text) {
    expect(this.attempt(text)?.message, text).toBeUndefined();
    return this;
  }

  value(name) {
    return new Map(this.program.interpreter.globals.entries()).get(name);
  }

  /** The last run of the statement whose text starts like this. */
  statement(start) {
    return [...this.recorder.statements.values()].find((node) => textOf(node.span).startsWith(start));
  }

  sourcesOf(tensor, cell) {
    return this.program.inspect(() => complete(searchSources(snapshot(tensor), cell)));
  }

  readersOf(tensor, cell) {
    return this.program.inspect(() => complete(searchReaders(this.recorder.history, snapshot(tensor), cell)));
  }

  /** The cells of one variable that a cell of another leads back to. */
  cellsBehind(result, cell, input, role = 'value') {
    return this.cellsIn(this.sourcesOf(this.value(result).tensor, cell), this.value(input).tensor, role);
  }

  cellsIn(influence, tensor, role = 'value') {
    return this.program.inspect(() => influence.cellsIn(snapshot(tensor), role));
  }
}

export const record = (text, options) => new Run(options).execute(text);

export const textOf = ({ source, start, end }) => source.text.slice(start, end);

export const descendants = (node) => node.children.flatMap((child) => [child, ...descendants(child)]);

export const rootOf = (node) => (node.parent ? rootOf(node.parent) : node);
