// The teacher's desk: where a class is begun or taken up again, and what its buttons do.

/** @import { Brought, Choice } from "../../../desk.js" */
import { button, counted, el, fill } from "../../drawing/parts.js";
import { showDialog } from "../dialogs.js";
import { byId, onClick, setText } from "../dom.js";
import { host, isOnThisComputer } from "../line.js";
import { complain, note } from "../notify.js";
import { keepOffline } from "../offline.js";
import { setting } from "../storage.js";
import { browse, onDrop, sortOut } from "./bringing.js";
import * as cabinet from "./cabinet.js";
import { choiceInAddress, listOffers, offer, offers, showOffers } from "./choosing.js";
import { dated } from "./details.js";
import { Marking } from "./marking.js";
import { sayTrouble, Session } from "./session.js";
import { addDecisions, addWork, beginClass, readRoster } from "./taking.js";

/** @type {Session | undefined} */
let session;

/** For the next class. @type {Choice | undefined} */
let chosen;

/** What has been brought for a class that is not open yet. @type {{roster?: Awaited<ReturnType<typeof readRoster>>, marks: File[]}} */
let extras = { marks: [] };

/** One thing is taken in at a time, and nothing before the desk is ready. @type {Promise<unknown>} */
let taking;

/** @param {Choice} choice */
function choose(choice) {
  chosen = choice;
  showOffers(byId("lessons"), chosen, choose);
}

/** @param {Marking} marking */
async function open(marking) {
  history.replaceState(null, "", `?class=${marking.id}${/^#pupil-/.test(location.hash) ? location.hash : ""}`);
  session = new Session(marking);
  showUnkept();
  await session.start();
}

/** @param {Brought[]} brought */
async function take(brought) {
  const { choice, roster, marks, work } = await sortOut(brought);
  const listed = roster && (await readRoster(roster.file).catch(sayTrouble));
  if (roster && !listed && work.length > 0) work.push(roster); // it may be a pupil's
  extras = { roster: listed || extras.roster, marks: [...extras.marks, ...marks] };
  if (choice) await offer(choice);
  if (session) {
    const { marking } = session;
    if (choice) await marking.set(choice, marking.about?.name ?? "").then(() => marking.read());
    if (work.length > 0) await addWork(marking, work);
  } else {
    if (choice) choose(choice);
    if (work.length > 0 && chosen) await open(await beginClass(chosen, work));
    else if (listed || marks.length > 0) note(`Now drop the class's work, to go with ${(listed ? listed.file : marks[0]).name}.`);
  }
  if (session) await addExtras(session.marking);
}

/** @param {Marking} marking */
async function addExtras(marking) {
  const { roster, marks } = extras;
  extras = { marks: [] };
  if (roster) await cabinet.put("rosters", [{ ...roster, id: marking.id }]).then(() => note(`The roster has ${counted(roster.pupils, "pupil")}.`));
  for (const file of marks) await addDecisions(marking, file);
}

/** @param {Brought[] | Promise<Brought[]>} brought */
function receive(brought) {
  taking = Promise.all([brought, taking]).then(([files]) => take(files)).catch(sayTrouble).finally(() => session?.refresh());
}

async function showEarlier() {
  const markings = (await cabinet.all("markings")).sort((one, other) => other.time - one.time);
  if (session) return;
  byId("earlier").hidden = markings.length === 0;
  fill(byId("classes"), ...markings.map(({ id, name, title, time }) =>
    el("li", "", el("a", { href: `?class=${id}` }, el("b", "", name), el("span", "soft", `${title} · ${dated(time)}`)))));
}

function showUnkept() {
  const isFull = [...cabinet.refused.values()].includes("QuotaExceededError");
  const words = cabinet.refused.has("decisions")
    ? `This browser ${isFull ? "has no room for" : "is not keeping"} your decisions. Download them before you close the page, and drop that file here with the class next time.`
    : "This browser has no room for all of the class. Download your decisions, and drop that file here with the class next time.";
  fill(byId("unkept"), ...(cabinet.refused.size > 0 ? [words, session && button("save-unkept", "small", () => session?.saveDecisions(), "Download my decisions")] : []));
}

function sayWhereWorkGoes() {
  setText(byId("privacy"), host.board === "worker" ? "Nothing leaves this computer: the programs are played in this browser, which also keeps the class and your decisions."
    : isOnThisComputer ? "Nothing leaves this computer: bitcade serve plays the programs, and this browser keeps the class and your decisions."
    : `Pupils' files, their names and your decisions go to bitcade serve on ${location.hostname} to be marked${location.protocol === "https:" ? "" : ", over the network and not encrypted"}. It stores none of them: only this browser does.`);
}

async function start() {
  await Promise.all([listOffers(), cabinet.takeOverDecisions(() => session?.follow("decisions"))]);
  const id = new URLSearchParams(location.search).get("class");
  if (id && (await cabinet.get("markings", id))) return open(new Marking(id));
  if (id) complain("This browser does not have that class. Drop its work here, with your decisions if you downloaded them.");
  const linked = await choiceInAddress().then((choice) => choice && offer(choice)).catch(({ message }) => complain(message));
  choose((linked || offers[0]).choice);
  await showEarlier();
}

/** @type {Record<string, Parameters<typeof browse>[0]>} */
const wanted = { work: {}, folder: { folder: true }, assignment: { accept: ".toml,.py" }, roster: { accept: ".csv,.tsv", multiple: false }, marks: { accept: ".json" } };
for (const chooser of document.querySelectorAll("[data-browse]")) {
  chooser.addEventListener("click", () => browse(wanted[chooser.getAttribute("data-browse") ?? ""], receive));
}

onClick("gradebook", () => session?.saveTable("gradebook"));
onClick("verdicts", () => session?.saveTable("verdicts"));
onClick("sheets", () => session?.book.printSheets());
onClick("save-decisions", () => session?.saveDecisions());
onClick("show-details", () => showDialog(byId("details", HTMLDialogElement)));
onClick("again", () => (byId("details", HTMLDialogElement).close(), session?.playAgain()));
onClick("erase", async () => {
  if (!session || !confirm("Erase this class's work and your decisions from this browser? They cannot be brought back.")) return;
  session.playing.reset();
  await cabinet.erase(session.marking.id);
  await session.refresh();
});
onDrop(receive);
cabinet.onRefusal(showUnkept);
cabinet.onChangedElsewhere((table) => table === "markings" && showEarlier());
addEventListener("beforeunload", (event) => cabinet.refused.size > 0 && session?.hasUnsavedDecisions && event.preventDefault());

document.documentElement.dataset.theme = String(setting("theme") ?? "");
byId("unstarted").remove();
sayWhereWorkGoes();
void cabinet.probe();
taking = keepOffline().then((isOld) => (isOld ? location.reload() : start())).catch((error) => {
  fill(byId("notices"), el("p", "notice", error.message, button("retry", "small", () => location.reload(), "Try again")));
});
