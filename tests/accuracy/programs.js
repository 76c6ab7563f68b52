// The real programs that the measurements start. Each is fetched or built with Maven once, into the work folder.
// A program is { name, command(flags), ready }, with `{port}` as `jflame record` takes it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import { binary, root } from '../support/jflame.js';

const execute = (cwd, program, ...args) => execFileSync(program, args, { cwd, stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: 1 << 28 });
export const maven = (cwd, ...args) => execute(cwd, 'mvn', '-B', '-q', ...args);

/** The folder WORKDIR/programs/NAME, which `make` fills unless it once did so to the end. */
export function madeOnce(workdir, name, make) {
  const place = path.resolve(workdir, 'programs', name);
  if (!fs.existsSync(`${place}/.done`)) {
    fs.rmSync(place, { recursive: true, force: true });
    fs.mkdirSync(place, { recursive: true });
    make(place);
    fs.writeFileSync(`${place}/.done`, '');
  }
  return place;
}

/** The path of the jar GROUP:ARTIFACT:VERSION[:jar:CLASSIFIER]. */
export function artifact(workdir, coordinates) {
  const place = madeOnce(workdir, coordinates.replaceAll(':', '_'), (cwd) => maven(cwd, 'dependency:copy', `-Dartifact=${coordinates}`, '-DoutputDirectory=.'));
  return path.join(place, fs.readdirSync(place).find((name) => name.endsWith('.jar')));
}

function shopAt(name, jar, ownFlags = '') {
  return {
    name,
    command: (flags = '', java = 'java') => `${java} ${ownFlags} ${flags} -jar ${jar} --server.port={port}`,
    ready: 'http://127.0.0.1:{port}/actuator/health',
  };
}

function buildShop(workdir) {
  return madeOnce(workdir, 'shop', (cwd) => {
    fs.cpSync(path.join(root, 'tests/apps/shop'), cwd, { recursive: true });
    maven(cwd, 'package');
    execute(cwd, 'java', '-Djarmode=tools', '-jar', 'target/shop.jar', 'extract', '--destination', 'extracted');
  });
}

/** tests/apps/shop: Spring Boot with JPA, H2 and Actuator, as the one jar that Maven builds. */
export const shop = (workdir) => shopAt('Spring Boot', `${buildShop(workdir)}/target/shop.jar`);

/** The same, with its libraries beside it. */
export const extractedShop = (workdir) => shopAt('Spring Boot', `${buildShop(workdir)}/extracted/shop.jar`);

/** The same, with a CDS archive, so that hundreds of starts fit in minutes. */
export function archivedShop(workdir) {
  const jar = `${buildShop(workdir)}/extracted/shop.jar`;
  const place = madeOnce(workdir, 'shop-archive', (cwd) => execute(cwd, 'java', '-XX:ArchiveClassesAtExit=shop.jsa', '-Dspring.context.exit=onRefresh', '-jar', jar));
  return shopAt('Spring Boot', jar, `-XX:SharedArchiveFile=${place}/shop.jsa`);
}

export function wiremock(workdir) {
  const jar = artifact(workdir, 'org.wiremock:wiremock-standalone:3.13.2');
  return {
    name: 'WireMock',
    command: (flags = '') => `java ${flags} -jar ${jar} --bind-address 127.0.0.1 --port {port} --root-dir {dir}`,
    ready: 'http://127.0.0.1:{port}/__admin/health',
  };
}

/** The same, with a CDS archive, which the JVM writes as it is stopped. */
export function archivedWiremock(workdir) {
  const plain = wiremock(workdir);
  const training = plain.command('-XX:ArchiveClassesAtExit=wiremock.jsa');
  const place = madeOnce(workdir, 'wiremock-archive', (cwd) => execute(cwd, binary, 'record', training, '--ready', plain.ready, '--runs', '1', '--profiles', '0', '-o', 'start.json'));
  return { ...plain, command: (flags = '') => plain.command(`-XX:SharedArchiveFile=${place}/wiremock.jsa ${flags}`) };
}

/** tests/apps/greeter: Quarkus with REST and Jackson. */
export function quarkus(workdir) {
  const place = madeOnce(workdir, 'greeter', (cwd) => {
    fs.cpSync(path.join(root, 'tests/apps/greeter'), cwd, { recursive: true });
    maven(cwd, 'package', '-Dquarkus.analytics.disabled=true');
  });
  return {
    name: 'Quarkus',
    command: (flags = '') => `java ${flags} -Dquarkus.http.host=127.0.0.1 -Dquarkus.http.port={port} -jar ${place}/target/quarkus-app/quarkus-run.jar`,
    ready: 'http://127.0.0.1:{port}/hello',
  };
}

const tool = (name, jar, args) => ({ name, command: (flags = '') => `java ${flags} -jar ${jar} ${args}`, ready: 'exit' });
const javaSource = path.join(root, 'tests/apps/handover/Start.java');

export const eclipseCompiler = (workdir) => tool('Eclipse compiler', artifact(workdir, 'org.eclipse.jdt:ecj:3.40.0'), `-17 -d {dir} ${javaSource}`);

export const groovy = (workdir) => tool('Groovy', artifact(workdir, 'org.apache.groovy:groovy:5.1.3'), "-e 'println((1..20).collect { it * it }.sum())'");

/** The jar of tests/apps/planted. */
export function plantingAgent(workdir) {
  return `${madeOnce(workdir, 'planted', (cwd) => {
    execute(cwd, 'javac', '-d', '.', path.join(root, 'tests/apps/planted/Planted.java'));
    fs.writeFileSync(`${cwd}/manifest`, 'Premain-Class: Planted\n');
    execute(cwd, 'jar', 'cfm', 'planted.jar', 'manifest', 'Planted.class');
  })}/planted.jar`;
}
