import { Buffer } from "buffer/index.js";
import { StringDecoder } from "string_decoder/";

export class TextEncoder {
  readonly encoding = "utf-8";

  encode(text = ""): Uint8Array {
    return Uint8Array.from(Buffer.from(String(text)));
  }
}

export class TextDecoder {
  readonly encoding: string;
  readonly #decoder: StringDecoder;

  constructor(encoding = "utf-8") {
    this.encoding = encoding;
    this.#decoder = new StringDecoder(encoding as BufferEncoding);
  }

  decode(data: ArrayBuffer | ArrayBufferView = new ArrayBuffer(0), { stream = false } = {}): string {
    const { buffer, byteOffset, byteLength } = ArrayBuffer.isView(data) ? data : new Uint8Array(data);
    const text = this.#decoder.write(Buffer.from(buffer as ArrayBuffer, byteOffset, byteLength));
    return stream ? text : text + this.#decoder.end();
  }
}
