// A link that holds the work, in the part after `#`, which a browser sends to no server.

/** @import { Project } from "../types.js" */
import { pack, unpack } from "./packing.js";

const MARK = "#work=";
/** Room for the largest scenario, as JSON. */
const MAX_BYTES = 48 << 20;

export async function linkTo(/** @type {Project} */ project) {
  const packed = await pack(JSON.stringify(project));
  return location.href.split("#")[0] + MARK + packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export const holdsWork = (/** @type {string} */ link) => link.includes(MARK);

/** The work in a link, or nothing if the link is damaged. @returns {Promise<Project | undefined>} */
export async function readLink(/** @type {string} */ link) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  try {
    const packed = link
      .slice(link.indexOf(MARK) + MARK.length)
      .replaceAll("-", "+")
      .replaceAll("_", "/");
    const { main, files } = await new Response(unpack(packed).body?.pipeThrough(limit)).json();
    const isFile = (/** @type {unknown} */ file) => typeof file === "string" || Array.isArray(file);
    return typeof main === "string" && typeof files[main] === "string" && Object.values(files).every(isFile)
      ? { main, files }
      : undefined;
  } catch {
    return undefined;
  }
}
