import type { Span } from '../python/syntax/source';
import type { HintReport } from '../runtime/hint-reports';
import { type RunOptions, type RunResult, run, runScript } from '../runtime/run';
import { readProgram } from './read-source';
import { writeNow } from './streams';
import { formatTraceback } from './traceback';

function fixLines(hint: HintReport): string[] {
  const fix = hint.findFix();
  if (fix === 'tooSlow')
    return ['No fix is shown, since the program is too slow to try one. Smaller sizes will get it.'];
  return fix ? [`Fix, on line ${fix.line}: ${fix.code}`] : [];
}

function formatHint(file: string, hint: HintReport): string {
  const causes = hint.causes.map(({ line, words }) => `Line ${line}: ${words}`);
  const details = [...causes, hint.advice, ...fixLines(hint)];
  return `${file}:${hint.line}: hint [${hint.name}]: ${hint.message}\n${details.map((line) => `    ${line}\n`).join('')}`;
}

async function runAsJson(file: string, options: RunOptions): Promise<number> {
  const source = await readProgram(file);
  const result: RunResult =
    'text' in source
      ? await run(source.text, { ...options, seed: source.seed })
      : { stdout: '', ...source, hints: [], ops: { cpu: 0, webgpu: 0 } };
  writeNow(`${JSON.stringify({ file, ...result })}\n`, 'stdout');
  return result.error ? 1 : 0;
}

async function runAsPython(file: string, options: RunOptions): Promise<number> {
  const source = await readProgram(file);
  if ('error' in source) {
    writeNow(`stridescope: ${source.error.message}\n`, 'stderr');
    return 1;
  }
  const name = file === '-' ? '<stdin>' : file;
  const said = new Set<string>();
  const remark = (text: string, site: Span | undefined): void => {
    const line = `${name}:${site?.line ?? 1}: note: ${text}\n`;
    if (!said.has(line)) writeNow(line, 'stderr');
    said.add(line);
  };
  const { failure, hints } = await runScript(
    { name, text: source.text },
    { write: writeNow, remark },
    { ...options, seed: source.seed },
  );
  for (const hint of hints) writeNow(formatHint(name, hint), 'stderr');
  if (failure && failure.exitStatus === undefined) writeNow(formatTraceback(failure), 'stderr');
  return failure ? (failure.exitStatus ?? 1) : 0;
}

/** Runs each file afresh, also after one has failed. Resolves to the exit status. */
export async function runFiles(files: readonly string[], json: boolean, options: RunOptions): Promise<number> {
  let status = 0;
  let hasToldProblem = false;
  for (const file of files) {
    status = (await (json ? runAsJson : runAsPython)(file, options)) || status;
    const problem = options.gpu?.problem;
    if (problem && !hasToldProblem)
      writeNow(`stridescope: the CPU ran in place of WebGPU, because ${problem}\n`, 'stderr');
    hasToldProblem = problem !== undefined;
  }
  return status;
}
