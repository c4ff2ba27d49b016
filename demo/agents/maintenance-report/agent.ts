import {
  askPerson,
  createHumanInTheLoopToolMiddleware,
  FunctionTool,
  onUndo,
  SkillAgent,
  type AgentToolResponse,
  type RunConfig,
  type SkillRegistry,
} from 'assistant-shell';
import type { City } from '../../city/city.js';
import { formatNotFound, resolvePlace } from '../../city/resolve-place.js';
import {
  drawFeatures,
  listPlaces,
  createMarker,
  createSharedArtifact,
} from '../../city/display.js';
import { reportSchema, type Report } from './report.js';

/** Reopens the form, with the user's edits, until its place is found or the user discards it. */
async function locateReport(city: City, submitted: Report, config?: RunConfig) {
  for (let report = submitted; ;) {
    const place = await resolvePlace(city, report.place, config);
    if (place) return { report, place };
    const metadata = { reason: formatNotFound(report.place) };
    const edited = await askPerson<Report | false>(
      { id: 'review-report', kind: 'form', schema: reportSchema, values: { ...report }, metadata },
      config,
    );
    if (!edited) throw new Error('The user discarded the report, so it was not filed.');
    report = edited;
  }
}

/** `filed` substitutes for the service that a real app would call. */
function createReportTool(city: City, filed: Map<number, Report>) {
  let lastNumber = 0;
  return new FunctionTool<Report, AgentToolResponse>({
    name: 'file_report',
    description: 'Files a maintenance report.',
    inputSchema: reportSchema,
    middlewares: [
      // The page identifies this interrupt by its id and slots its own form. The user's edits are
      // validated again, become the tool's input, and are reported to the model.
      createHumanInTheLoopToolMiddleware({
        id: 'review-report',
        interrupt: () => ({ kind: 'form', message: 'Review the report before it is filed.' }),
      }),
    ],
    responseFormat: 'content-and-artifact',
    async execute(submitted, config) {
      const { report, place } = await locateReport(city, submitted, config);
      const { category, priority, description } = report;
      const number = ++lastNumber;
      filed.set(number, report);
      onUndo(() => filed.delete(number), config);

      const pin = { ...place, name: `Report ${number}: ${category}` };
      await drawFeatures(`report-${number}`, [createMarker(pin, 'alert')], config);
      const row = { ...place, name: description, detail: `${place.name} · ${priority}` };
      await listPlaces(pin.name, [row], config);
      return [
        `Filed report ${number} at ${place.name} (${category}, ${priority} priority).`,
        { value: { number, ...report }, ...(await createSharedArtifact(place)) },
      ];
    },
  });
}

export const createMaintenanceAgent = (
  city: City,
  registry: SkillRegistry,
  filed = new Map<number, Report>(),
) =>
  new SkillAgent({
    id: 'maintenance',
    name: 'Maintenance',
    description: 'Reports something broken or dirty in the street.',
    systemPrompt: 'You file maintenance reports in Montevideo.',
    registry,
    tools: [createReportTool(city, filed)],
  });
