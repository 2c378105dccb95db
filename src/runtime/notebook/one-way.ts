// A callback across threads that is never answered. Comlink's own `proxy` answers each call, which doubles a run's messages.
import { transferHandlers } from 'comlink';

type Listener<Message> = (message: Message) => void;

const ports = new WeakMap<object, MessagePort>();

/** Marks a listener to be sent to the other thread. It hears nothing after `close`. */
export function oneWay<Message>(hear: Listener<Message>): { listener: Listener<Message>; close(): void } {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => hear(data);
  ports.set(hear, port2);
  return { listener: hear, close: () => port1.close() };
}

transferHandlers.set('one way', {
  canHandle: (value): value is object => ports.has(value as object),
  serialize(listener: object) {
    const port = ports.get(listener) as MessagePort;
    return [port, [port]];
  },
  deserialize: (port: MessagePort) => (message: unknown) => port.postMessage(message),
});
