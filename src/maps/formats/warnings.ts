import type { ToolWarning } from '../../conversation/types.js';

export const createUnlocatedWarning = (name: string, count: number): ToolWarning => ({
  code: 'rows-not-located',
  message: `Rows of ${name} that have no valid location, and were kept without a geometry: ${count}.`,
  values: { name, count },
});

export const createSkippedRowsWarning = (name: string, count: number): ToolWarning => ({
  code: 'title-rows-skipped',
  message: `Rows above the column names of ${name} that were skipped: ${count}.`,
  values: { name, count },
});

export const createTotalRowWarning = (name: string): ToolWarning => ({
  code: 'total-row-skipped',
  message: `The last row of ${name} is the total of the others, and was skipped.`,
  values: { name },
});

export const createAssumedCrsWarning = (name: string): ToolWarning => ({
  code: 'crs-assumed',
  message: `${name} states no CRS, so its coordinates were read as WGS 84 longitude and latitude.`,
  values: { name },
});

export const createDatumWarning = (name: string): ToolWarning => ({
  code: 'datum-shift-unknown',
  message: `The shift from the datum of ${name} to WGS 84 is unknown, so positions may be off by hundreds of metres.`,
  values: { name },
});

/** `content` lists the names of files, tables or elements. */
export const createSkippedContentWarning = (content: string[]): ToolWarning => {
  const list = content.slice(0, 10).join(', ') + (content.length > 10 ? ', …' : '');
  return {
    code: 'content-skipped',
    message: `This content is not supported and was skipped: ${list}.`,
    values: { content: list },
  };
};

export const createMissingPartWarning = (name: string): ToolWarning => ({
  code: 'attributes-missing',
  message: `${name}.dbf is missing, so the features have no attributes.`,
  values: { name },
});

export const createRoundingWarning = (field: string): ToolWarning => ({
  code: 'integers-rounded',
  message: `Integers of ${field} that exceed 2^53 were rounded.`,
  values: { field },
});
