#!/usr/bin/env node
import { InvalidArgumentError, Option, program } from 'commander';
import { version } from '../../package.json';
import { chooseKernels, type KernelChoice } from '../runtime/cpu';
import { Gpu } from '../runtime/gpu/gpu';
import { startNodeThread } from '../runtime/gpu/node-thread';
import { DEFAULT_TIMEOUT_SECONDS } from '../runtime/limits';
import { readData } from './read-data';
import { runFiles } from './run-command';
import { printLink, serveApp, USUAL_ADDRESS } from './site-commands';

interface RunFlags {
  readonly json?: boolean;
  readonly backend: 'cpu' | 'webgpu';
  readonly kernels: KernelChoice;
  readonly timeout: number;
  readonly trace: boolean;
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (text.trim() === '' || !(seconds >= 0))
    throw new InvalidArgumentError('Give a number of seconds, or 0 for no limit.');
  return seconds || Number.POSITIVE_INFINITY;
}

const besideThis = (path: string): URL => new URL(path, import.meta.url);

const fail = ({ message }: Error): never => program.error(`stridescope: ${message}`);

program.name('stridescope').description("Runs tensor code on Stridescope's own engine.").version(version);

program
  .command('run')
  .description('run Python files, each afresh, and print what Python would print')
  .argument('<file...>', '.py or .ipynb files; - is standard input')
  .option('--json', 'print one line of JSON for each file')
  .addOption(new Option('--backend <name>', 'where kernels run').choices(['cpu', 'webgpu']).default('cpu'))
  .addOption(
    new Option('--kernels <kind>', 'the CPU kernels: Wasm for large tensors, or one kind for all')
      .choices(['auto', 'wasm', 'plain'])
      .default('auto'),
  )
  .option('--timeout <seconds>', 'time allowed for each file; 0 for no limit', parseSeconds, DEFAULT_TIMEOUT_SECONDS)
  .option('--no-trace', 'record nothing')
  .action(async (files: string[], { json = false, backend, kernels, timeout, trace }: RunFlags) => {
    await chooseKernels(kernels);
    const gpu = backend === 'webgpu' ? new Gpu(() => startNodeThread(besideThis('gpu-worker.js'))) : undefined;
    process.exitCode = await runFiles(files, json, { timeoutSeconds: timeout, trace, gpu, readFile: readData });
    gpu?.close();
  });

program
  .command('serve')
  .description('serve the notebook on loopback; PORT sets the port')
  .argument('[file]', 'a .py or .ipynb file for the printed address to open')
  .action((file: string | undefined) => serveApp(besideThis('../site'), file).catch(fail));

program
  .command('link')
  .description('print a link that opens a Python file in the notebook')
  .argument('<file>', 'a .py or .ipynb file; - is standard input')
  .option('--site <address>', 'where the notebook is served', USUAL_ADDRESS)
  .action((file: string, { site }: { readonly site: string }) => printLink(file, site).catch(fail));

await program.parseAsync();
