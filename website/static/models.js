// Holds each network's weights until ONNX Runtime has taken them in.
//
// In Python's files they would stay for good, and reading them there would make two more copies. So the file that
// Python finds for a network holds only its name. Blobs would stay on the disk, but while a worker waits for one,
// WebKit runs finalisers, and those of Python's objects then crash it.

/** @type {Map<string, Uint8Array>} */
const weights = new Map();

/**
 * Give Python the files of models/.
 * @param {any} module Pyodide's.
 * @param {string[]} names
 * @param {(name: string) => Promise<Uint8Array>} loadFile
 */
export async function provideModels({ FS, API }, names, loadFile) {
  const folder = `${API.sitePackages}/sudokulens/models`;
  FS.mkdirTree(folder);
  const provideFile = async (/** @type {string} */ name) => {
    const [content, isNetwork] = [await loadFile(name), name.endsWith(".onnx")];
    if (isNetwork) weights.set(name, content);
    FS.writeFile(`${folder}/${name}`, isNetwork ? name : content);
  };
  await Promise.all(names.map(provideFile));
}

/**
 * Return a network's weights, and keep them no longer.
 * @param {string} name
 */
export function takeWeights(name) {
  const content = weights.get(name);
  if (!content) throw new Error(`${name} has been loaded already.`);
  weights.delete(name);
  return content;
}
