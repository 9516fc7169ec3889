// What the readers get from the system and from libraries on a computer: see host.cpp.

import { parseXml, XmlElement, XmlText } from "@rgrove/parse-xml";
import { decompressSync } from "fflate";
import { decompress as decompressZstd } from "fzstd";

export type Files = Record<string, string | ArrayBuffer | Uint8Array>;
/** Nothing if it fails. Unpacked bytes are of use only if there are just `size`. */
type Service = (input: Uint8Array, size: number, files: Files) => Uint8Array | undefined;

export const encoder = new TextEncoder();
export const decoder = new TextDecoder();

export function bytesOf(file: Files[string]): Uint8Array {
  return typeof file === "string" ? encoder.encode(file) : new Uint8Array(file);
}

function treeOf({ name, attributes, children }: XmlElement): object {
  const text = children.map((child) => (child instanceof XmlText ? child.text : "")).join("");
  return { name, attributes, text, children: children.filter((child) => child instanceof XmlElement).map(treeOf) };
}

/** As JSON: the root element, or else what is wrong. */
function xml(input: Uint8Array): Uint8Array {
  try {
    return encoder.encode(JSON.stringify(treeOf(parseXml(decoder.decode(input)).root as XmlElement)));
  } catch (error) {
    return encoder.encode(JSON.stringify((error as Error).message.split("\n")[0].slice(0, 200)));
  }
}

/** A map names its files by paths of its own, so a file's bare name will do if no other has it. */
function file(input: Uint8Array, _size: number, files: Files): Uint8Array | undefined {
  const path = decoder.decode(input);
  const bare = (name: string) => name.split(/[/\\]/).pop();
  const alike = Object.keys(files).filter((name) => bare(name) === bare(path));
  const found = alike.length === 1 ? alike[0] : alike.find((name) => `/${path}`.endsWith(`/${name}`));
  return found === undefined ? undefined : bytesOf(files[found]);
}

function unpacking(unpack: (input: Uint8Array, size: number) => Uint8Array): Service {
  return (input, size) => {
    try {
      return unpack(input, size);
    } catch {
      return undefined;
    }
  };
}

export const services: Record<string, Service> = {
  file,
  xml,
  zlib: unpacking((input, size) => decompressSync(input, { out: new Uint8Array(size + 1) })),
  zstd: unpacking((input) => decompressZstd(input)),
};
