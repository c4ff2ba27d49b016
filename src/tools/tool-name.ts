/** Converts `name` to one that endpoints accept. MCP allows dots and slashes, and a model may emit any text. */
export const sanitizeToolName = (name: string) =>
  name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
