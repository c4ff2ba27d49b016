import { getTriggers, type SkillStep } from '../skills/skill.js';
import type { DiskSkill } from '../node/disk/find-skills.js';

/** A skill as plain data, for `--json` and the dashboard. */
export interface SkillData {
  name: string;
  description: string;
  triggers: string[];
  steps: SkillStep[];
  allowedTools: string[];
  path: string;
}

export interface SkillDetails extends SkillData {
  instructions: string;
  files: string[];
}

export function toSkillData(skill: DiskSkill): SkillData {
  const { name, description, steps = [], allowedTools = [], path } = skill;
  return { name, description, triggers: getTriggers(skill), steps, allowedTools, path };
}

export async function loadSkillDetails(skill: DiskSkill): Promise<SkillDetails> {
  const files = (await skill.files?.list()) ?? [];
  return { ...toSkillData(skill), instructions: skill.instructions, files };
}
