/** Whether the file defines its whole directory as one skill. */
export const isMainFile = (name: string) => /^skill\.(md|json)$/i.test(name);

export const isCaseFile = (name: string) => /(^|\.)cases\.ya?ml$/i.test(name);

export const isRecording = (name: string) => /(^|\.)cases\.recording\.json$/i.test(name);

export const isHidden = (name: string) => name.startsWith('.') || name === 'node_modules';

/** Whether the skill format reserves this directory name for a skill's resource files. */
export const isResourceDirectory = (name: string) => /^(references|assets|scripts)$/i.test(name);

const projectFilePattern =
  /^((readme|licen[cs]e|changelog|contributing)(\..+)?\.md|(package(-lock)?|[jt]sconfig.*|.*\.schema)\.json)$/i;

export const isSkillCandidate = (name: string) =>
  /\.(md|markdown|json)$/i.test(name) && !projectFilePattern.test(name) && !isRecording(name);
