// A program in a link's fragment, which browsers never send to a server: #program=1.DATA
// 1 is the format's version. DATA is a Shared as JSON in UTF-8, compressed with zlib, in base64url with no padding.
// An assignment's files go the same way, under #assignment=.

/** @typedef {{name: string, game?: string, files: {name: string, text: string}[]}} Shared game is the one that it is a copy of */

const start = "#program=";
export const assignmentKey = "#assignment=";
const version = 1;
const mostCharacters = 64_000;
const mostBytes = 512 << 10; // a V2 holds 20 KB of Python
const mostFiles = 64;

const tooLarge = `A link holds up to ${mostFiles} files and ${mostBytes >> 10} KB, in ${mostCharacters.toLocaleString("en")} characters.`;

/** @param {string} fragment */
export const holdsProgram = (fragment) => fragment.startsWith(start);

/**
 * @param {Shared} program
 * @returns {Promise<string>} a fragment; it fails with words for the user
 */
export async function toFragment(program, key = start) {
  const json = new Blob([JSON.stringify(program)]);
  const packed = new Uint8Array(await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer());
  const data = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (json.size > mostBytes || data.length > mostCharacters || program.files.length > mostFiles) {
    throw new Error(`This program is too large for a link. ${tooLarge} Download it, and send the file.`);
  }
  return `${key}${version}.${data}`;
}

/**
 * @param {string} fragment
 * @returns {Promise<Shared>} it fails with words for the user
 */
export async function fromFragment(fragment) {
  // What follows the data is the end of somebody's sentence.
  const [, written, data = ""] = /^(\d*)\.?([\w-]*)/.exec(fragment.slice(fragment.indexOf("=") + 1)) ?? [];
  if (Number(written) > version) throw new Error("This link was made by a newer bitcade, so this one cannot open it.");
  const program = data.length > mostCharacters ? "too large" : await unpack(data).catch(() => null);
  if (program === "too large" || program?.files?.length > mostFiles) throw new Error(`This link is too large to open. ${tooLarge}`);
  if (!isShared(program)) throw new Error("This link has been cut short or changed, so its program cannot be read. Ask for the whole link again.");
  return { name: program.name, game: program.game, files: program.files.map(({ name, text }) => ({ name, text })) };
}

/**
 * Stops at the limit, since a character can stand for a thousand bytes.
 * @param {string} data
 */
async function unpack(data) {
  const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let size = 0, next; !(next = await reader.read()).done; parts.push(next.value)) {
    if ((size += next.value.length) > mostBytes) return reader.cancel().then(() => "too large");
  }
  return JSON.parse(await new Blob(parts).text());
}

/** @param {unknown} name */
const isName = (name) => typeof name === "string" && name.length > 0 && name.length <= 255;

/**
 * @param {any} program
 * @returns {program is Shared}
 */
function isShared(program) {
  const files = Array.isArray(program?.files) ? /** @type {any[]} */ (program.files) : [];
  return files.length > 0 && isName(program.name) && isName(program.game ?? program.name) && files.every((file) => isName(file?.name) && typeof file.text === "string");
}
