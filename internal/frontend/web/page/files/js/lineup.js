// Which project is on each board. A tab keeps that in its history entry, so it outlasts a reload and is no other tab's.

/** @import { Project } from "./project.js" */
/** @import { Served } from "../../messages.js" */
import { on } from "./link.js";
import { find, gameProject, servedId, servedProject } from "./projects.js";

/** @typedef {{project: Project, x: number, y: number}} Seat its place is in centimetres */
/** @typedef {{seats: Seat[], chosen: number}} Lineup boards are numbered from 1 */

const version = 1;

/** What the server was given, a program for each board. @type {Served[]} */
export let served = [];
on("hello", (hello) => (served = hello.served));

/** @param {string} id a project's */
export const isServed = (id) => served.some((program) => program.kind === "served" && servedId(program) === id);

/** @param {Served} program */
export const projectOfServed = (program) => (program.kind === "served" ? servedProject(program) : gameProject(program.name));

/** Tells one command line of the server from another. */
export const servedNames = () => served.map(({ name, place }) => place || name).join();

/**
 * @param {(Project | Promise<Project>)[]} projects
 * @returns {Promise<Lineup>}
 */
export const lineupOf = async (...projects) => ({ seats: (await Promise.all(projects)).map((project) => ({ project, x: 0, y: 0 })), chosen: 1 });

export const servedLineup = () => lineupOf(...served.map(projectOfServed));

/** @param {Lineup} lineup */
export const chosenOf = ({ seats, chosen }) => seats[chosen - 1].project;

/**
 * Each of its projects once, and the chosen one first.
 * @param {Lineup} lineup
 */
export const projectsOf = (lineup) => [...new Set([chosenOf(lineup), ...lineup.seats.map(({ project }) => project)])];

/**
 * @param {Lineup} lineup
 * @param {Project} project for the chosen board
 * @returns {Lineup}
 */
export const withProject = ({ seats, chosen }, project) => ({ seats: seats.with(chosen - 1, { ...seats[chosen - 1], project }), chosen });

/** @param {Lineup} lineup */
export function stateOf({ seats, chosen }) {
  if (seats.length === 1 && served.length <= 1) return null; // the address says it all
  return { version, served: servedNames(), chosen, seats: seats.map(({ project, x, y }) => ({ id: project.id, x, y })) };
}

/** @param {string} id */
export async function projectWithId(id) {
  const program = served.find((one) => one.kind === "served" && servedId(one) === id);
  if (program) return servedProject(program);
  return id.startsWith("game:") ? gameProject(id.slice("game:".length)) : find(id);
}

/**
 * The boards from before a reload, without those whose projects have been deleted.
 * @returns {Promise<Lineup | undefined>}
 */
export async function keptLineup() {
  /** @type {ReturnType<typeof stateOf>} */
  const state = history.state;
  if (state?.version !== version || state.served !== servedNames()) return undefined;
  const found = await Promise.all(state.seats.map(({ id }) => projectWithId(id)));
  const seats = state.seats.flatMap(({ x, y }, i) => (found[i] && !found[i].about.deleted ? { project: found[i], x, y } : []));
  return seats.length > 0 ? { seats, chosen: Math.min(state.chosen, seats.length) } : undefined;
}
