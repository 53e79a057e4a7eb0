// Fetches and compiles the module, once, in a worker of its own.
//
// The module comes packed by xz. Many hosts would send a .wasm file as it is, and gzip would leave it
// over a third larger.

import { XzReadableStream } from "xz-decompress";

import packedUrl from "../../generated/seqgen_web_bg.wasm.xz?url";

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(packedUrl);
  if (!response.ok || !response.body) throw new Error(`the host answers ${response.status}`);
  return WebAssembly.compile(await new Response(new XzReadableStream(response.body)).arrayBuffer());
}

compile().then(
  (module) => self.postMessage(module),
  (cause) => self.postMessage(String(cause)),
);
