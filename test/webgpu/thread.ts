// The device's thread, with the faults and the limits that a test asks for.
import { workerData } from 'node:worker_threads';
import { create } from 'webgpu';
import { serveFromNode } from '../../src/backends/webgpu/worker/node-parent';

const { hasNoAdapter, losesAfter, largestAllocation, limits, census } = workerData;

// Dawn polls with `setImmediate` while it waits, which takes as much of the processor as compiling the shaders does.
const poll = setImmediate;
const nap = new Int32Array(new SharedArrayBuffer(4));
globalThis.setImmediate = (callback) =>
  poll(() => {
    Atomics.wait(nap, 0, 0, 0.3);
    callback();
  });

const overriding = (object, changes) =>
  new Proxy(object, {
    get(_, name) {
      const value = name in changes ? changes[name] : object[name];
      return typeof value === 'function' ? value.bind(object) : value;
    },
  });

function watched(device) {
  let batches = 0;
  let isFull = false;
  return overriding(device, {
    limits: overriding(device.limits, limits ?? {}),
    createCommandEncoder() {
      if (++batches > losesAfter) device.destroy();
      return device.createCommandEncoder();
    },
    createBuffer(description) {
      const buffer = device.createBuffer(description);
      const isStorage = (description.usage & 128) !== 0;
      isFull ||= isStorage && description.size > largestAllocation;
      const destroy = buffer.destroy.bind(buffer);
      Atomics.add(census, 0, 1);
      buffer.destroy = () => {
        Atomics.sub(census, 0, 1);
        destroy();
      };
      return buffer;
    },
    // No test can fill a real device's memory, so the report of it is put in the place of the real one.
    popErrorScope: () => device.popErrorScope().then((error) => (isFull ? { message: 'out of memory' } : error)),
  });
}

serveFromNode(async () => {
  const gpu = create([]);
  return overriding(gpu, {
    async requestAdapter(options) {
      const adapter = hasNoAdapter ? null : await gpu.requestAdapter(options);
      return (
        adapter &&
        overriding(adapter, {
          limits: overriding(adapter.limits, limits ?? {}),
          requestDevice: async (description) => watched(await adapter.requestDevice(description)),
        })
      );
    },
  });
});
