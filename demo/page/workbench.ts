import type { SkillAgent } from 'assistant-shell';
import type { ArcgisAssistant } from 'assistant-shell/components';

/** The drawer with the skill editor and the inspector. */
export function useWorkbench(assistant: ArcgisAssistant, agents: SkillAgent[]): void {
  const toggle = document.getElementById('workbench-toggle')!;
  const workbench = document.getElementById('workbench')!;
  toggle.addEventListener('click', async () => {
    workbench.hidden = !workbench.hidden;
    toggle.ariaExpanded = `${!workbench.hidden}`;
    await import('./skill-editor.js');
    Object.assign(workbench.querySelector('demo-skill-editor')!, { assistant, agents });
  });
}
