/** The global options, which every command accepts. */
export interface CommonOptions {
  profile?: string;
  json?: boolean;
}
