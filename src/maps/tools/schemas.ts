// JSON Schema fragments that the map tools share.
export const stringSchema = { type: 'string' };
export const stringArraySchema = { type: 'array', items: stringSchema };
