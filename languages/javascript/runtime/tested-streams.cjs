"use strict";
// The standard streams. They are Node's own sockets, but never asynchronous: process.exit() then
// loses no output, and reading descriptor 0 after a look at process.stdin does not fail with EAGAIN.

const { defineProperty, getOwnPropertyDescriptor } = Reflect;

/** @type {any} */
let input;
/** The output streams that were opened, each with its state at that time. @type {{stream: any, state: string}[]} */
const outputs = [];

/** @type {(stream: any) => any} */
function blocking(stream) {
  stream._handle.setBlocking(true);
  return stream;
}

/** Node's own stream ends for good, so each context gets a new one, made as Node makes it. */
function openInput() {
  const { Socket } = require("node:net");
  const options = { fd: 0, readable: true, writable: false, manualStart: true };
  return Object.assign(blocking(new Socket(options)), { fd: 0 });
}

/** The submission may have patched the methods of arrays, so this uses none. @type {(emitter: any) => number} */
function countListeners(emitter) {
  const events = emitter.eventNames();
  let count = 0;
  for (let i = 0; i < events.length; i++) count += emitter.listenerCount(events[i]);
  return count;
}

/** @type {(stream: any) => string} */
const stateOf = (stream) => `${stream.writableCorked} ${stream._writableState.defaultEncoding} ${countListeners(stream)}`;

/** Takes the place of Node's lazy properties. `opened` gets each output stream before its first use. @type {(opened: (stream: object) => void) => void} */
function install(opened) {
  defineProperty(process, "stdin", { configurable: true, enumerable: true, get: () => (input ??= openInput()) });
  ["stdout", "stderr"].forEach((name, index) => {
    const open = /** @type {() => object} */ (getOwnPropertyDescriptor(process, name)?.get);
    const get = () => {
      if (!outputs[index]) {
        const stream = blocking(open());
        outputs[index] = { stream, state: stateOf(stream) };
        opened(stream);
      }
      return outputs[index].stream;
    };
    defineProperty(process, name, { configurable: true, enumerable: true, get });
  });
}

/** Makes the streams ready for another context. It returns false if they cannot be. */
function renew() {
  // This leaves descriptor 0 open.
  input?.destroy();
  input = undefined;
  return outputs.every(({ stream, state }) => stateOf(stream) === state);
}

/** How many bytes went through process.stdout so far. @type {() => number} */
const printed = () => outputs[0]?.stream.bytesWritten ?? 0;

const isReading = () => Boolean(input?.readable && input.readableFlowing !== null);

module.exports = { countListeners, install, isReading, printed, renew };
