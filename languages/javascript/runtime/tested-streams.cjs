"use strict";
// The standard streams. They are Node's own sockets, but never asynchronous: process.exit() then
// loses no output, and reading descriptor 0 after a look at process.stdin does not fail with EAGAIN.

const { notice } = require("./tested-outside.cjs");

const { apply, defineProperty, getOwnPropertyDescriptor } = Reflect;
const { nextTick } = process;

/** @type {any} */
let input;
/** The output streams that were opened, each with its state at that time. @type {{stream: any, state: string}[]} */
const outputs = [];

/** @type {(stream: any) => any} */
function blocking(stream) {
  stream._handle.setBlocking(true);
  return stream;
}

/** @type {(stream: any) => void} */
function noticeWrites(stream) {
  const write = stream._write;
  const value = (/** @type {unknown} */ chunk, /** @type {string} */ encoding, /** @type {Function} */ done) => {
    notice("prints");
    return apply(write, stream, [chunk, encoding, done]);
  };
  defineProperty(stream, "_write", { configurable: true, writable: true, value });
}

/** Node's own stream ends for good, so each context gets a new one, made as Node makes it. */
function openInput() {
  notice("reads");
  const { Socket } = require("node:net");
  const options = { fd: 0, readable: true, writable: false, manualStart: true };
  const stream = Object.assign(blocking(new Socket(options)), { fd: 0 });
  // A socket reads on when it is paused, and would then see the end of the input. Node's stdin stops.
  const stopReading = () => {
    if (!stream._handle?.reading || stream.readableFlowing) return;
    stream._handle.reading = stream._readableState.reading = false;
    stream._handle.readStop();
  };
  return stream.on("pause", () => nextTick(stopReading));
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
        if (name === "stdout") noticeWrites(stream);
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

/** How many bytes went through process.stdout and process.stderr so far. @type {() => number} */
const printed = () => (outputs[0]?.stream.bytesWritten ?? 0) + (outputs[1]?.stream.bytesWritten ?? 0);

const isReading = () => Boolean(input?.readable && input.readableFlowing !== null);
const isFlowing = () => Boolean(input?.readable && input.readableFlowing);

module.exports = { countListeners, install, isFlowing, isReading, printed, renew };
