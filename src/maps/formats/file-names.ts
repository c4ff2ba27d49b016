/** The extension in lower case, without the dot. */
export const getExtension = (path: string) => /\.([^./\\]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';

export const removeExtension = (path: string) => path.replace(/\.[^./\\]+$/, '');

/** The file name without its directory and extension. */
export const getBaseName = (path: string) => removeExtension(path).replace(/^.*[/\\]/, '');
