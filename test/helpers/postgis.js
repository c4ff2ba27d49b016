import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const installRoot = '/usr/lib/postgresql';

/** The `bin` directory of a Debian PostgreSQL that has PostGIS, or undefined. */
export function findPostgis() {
  const version = (existsSync(installRoot) ? readdirSync(installRoot) : []).find((name) =>
    existsSync(`/usr/share/postgresql/${name}/extension/postgis.control`),
  );
  return version && join(installRoot, version, 'bin');
}

async function findFreePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a new server on loopback, in a temporary directory that `stop` removes. */
export async function startPostgis() {
  const binDirectory = findPostgis();
  if (!binDirectory) throw new Error('Install the Debian package postgresql-postgis.');
  const directory = mkdtempSync(join(tmpdir(), 'postgis-'));
  const dataDirectory = join(directory, 'data');
  // PostgreSQL refuses to run as root, so root runs it as `nobody`.
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  if (user.uid) chmodSync(directory, 0o777);

  async function runProgram(name, args, input = '') {
    const options = { ...user, cwd: directory, env: { LC_ALL: 'C.UTF-8' }, maxBuffer: 2 ** 28 };
    const running = promisify(execFile)(join(binDirectory, name), args, options);
    running.child.stdin.on('error', () => {}).end(input);
    return (await running).stdout;
  }
  const port = await findFreePort();
  const settings = `-h 127.0.0.1 -p ${port} -k ${directory} -c fsync=off -c jit=off`;
  await runProgram('initdb', ['-D', dataDirectory, '-U', 'test', '-A', 'trust', '--no-sync']);
  await runProgram('pg_ctl', ['start', '-w', '-D', dataDirectory, '-l', 'log', '-o', settings]);

  const connection = ['-h', '127.0.0.1', '-p', String(port), '-U', 'test', '-d', 'postgres'];
  /** Resolves to what psql prints. */
  const execute = (sql) => runProgram('psql', [...connection, '-XqAt', '-vON_ERROR_STOP=1'], sql);
  await execute('CREATE EXTENSION postgis');
  return {
    execute,
    /** Resolves to the rows, as arrays. The columns need distinct names. */
    async query(sql) {
      const json = await execute(`SELECT coalesce(json_agg(result), '[]') FROM (${sql}) result`);
      return JSON.parse(json).map(Object.values);
    },
    /** Creates an indexed table with the columns id, name and geom. */
    async loadLayer(table, { features }) {
      const lines = features.map((feature) => JSON.stringify(feature));
      await execute(`
        CREATE TEMP TABLE source (feature json);
        COPY source FROM STDIN;\n${lines.join('\n')}\n\\.
        CREATE TABLE ${table} AS SELECT (feature->'properties'->>'id')::int AS id,
          feature->'properties'->>'name' AS name, ST_GeomFromGeoJSON(feature->>'geometry') AS geom
          FROM source;
        CREATE INDEX ON ${table} USING gist (geom);
        ANALYZE ${table};`);
    },
    async stop() {
      await runProgram('pg_ctl', ['stop', '-w', '-D', dataDirectory, '-m', 'immediate']);
      rmSync(directory, { recursive: true, force: true });
    },
  };
}
