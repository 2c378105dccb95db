import type { Library } from '../../libraries/library';
import type { Observer } from '../../python/core/observer';
import { parse } from '../../python/syntax/parse';
import { DEFAULT_TIMEOUT_SECONDS } from '../limits';
import { Program } from '../program';

const ignore = (): void => undefined;

/** Runs a text of our own with nothing printed or recorded. */
export function runAside(text: string, modules: Library, observer?: Observer): Program {
  const program = new Program({
    modules,
    observer,
    seed: 0,
    trace: false,
    timeoutSeconds: DEFAULT_TIMEOUT_SECONDS,
    write: ignore,
    remark: ignore,
  });
  program.run(parse({ name: 'reference', text }));
  return program;
}
