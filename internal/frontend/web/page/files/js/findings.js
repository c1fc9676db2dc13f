// Likely mistakes, found without running. A line that is being typed is wrong until it is
// finished, so new ones are shown only when a statement is ended with Enter or the caret is
// taken elsewhere. Those that have been mended go at once.

/** @import { Finding, Source } from "../../messages.js" */
/** @import { Marks } from "./marks.js" */
import { ask, noneIfRefused } from "./asking.js";
import { byId, make, whenChanged } from "./dom.js";
import { goToLine, onEdit, selection, showCaret } from "./editor.js";
import { languageOf } from "./highlight.js";
import { decorate, marksIn, onDecorated, placesNow } from "./marks.js";
import { speak } from "./notify.js";
import { withCode } from "./problems.js";
import { embedded, onOpened, present } from "./programs.js";
import { select, shownFile, shownFiles } from "./source.js";
import { isUnfinished } from "./typing.js";

const area = byId("source");
const pauseMs = 500;

/** @type {Marks<Finding>} */
let found = { places: [], countedIn: [], untilEdited: true };

/** The files that were last checked for new mistakes. @type {Source[] | undefined} */
let checked;
let checkedProject = "";
let board = "";
let typedLine = 0; // where the caret has been since the last edit, or 0
let lastAsked = 0;
let timer = 0;

const caretLine = () => selection().text.slice(0, selection().start).split("\n").length;

/** @param {Finding} finding */
function describe({ file, line, column, length, message }) {
  const where = shownFiles().length > 1 ? `${file} line ${line}` : `Line ${line}`;
  const button = make("button", "", make("b", "", `${where}:`), " ", ...withCode(message));
  button.addEventListener("click", () => {
    select(file);
    goToLine(line, [column, column + length]);
  });
  return make("li", "", button);
}

const showList = whenChanged((/** @type {Finding[]} */ findings) => {
  byId("findings").replaceChildren(...findings.map(describe));
  if (document.activeElement === area) showCaret();
});

/** Where an error has stopped the program, its own words are enough. */
function show() {
  showList(
    shownFiles().flatMap((file) => {
      const wrong = marksIn(file).find(({ className }) => className === "wrong")?.places ?? [];
      return placesNow(found, file).filter(({ line }) => !wrong.some((place) => place.line === line));
    }),
  );
}

onDecorated(show);

/**
 * @param {Finding[]} places
 * @param {Source[]} countedIn
 */
function keep(places, countedIn) {
  found = { ...found, places, countedIn };
  decorate("doubtful", found);
}

/** @param {(finding: Finding) => boolean} mayBeNew */
async function check(mayBeNew) {
  const [project, asked] = [present(), ++lastAsked];
  clearTimeout(timer);
  if (!project) return;
  const { files, about } = project;
  const isOurs = project.kind === "game" && !project.isEdited;
  const findings = embedded || about.readOnly || isOurs ? [] : await ask({ type: "check", game: about.game, edits: files, board }).catch(noneIfRefused);
  if (asked !== lastAsked) return;
  const isKnown = (/** @type {Finding} */ { file, message }) => found.places.some((old) => old.file === file && old.message === message);
  const fresh = findings.find((finding) => !isKnown(finding) && mayBeNew(finding));
  if (fresh && document.activeElement === area) speak(`Line ${fresh.line}: ${fresh.message}`, "finding");
  keep(findings.filter((finding) => mayBeNew(finding) || (isKnown(finding) && !isBeingTyped(finding))), files);
}

/** @param {Finding} finding */
const isBeingTyped = ({ file, line }) => file === shownFile()?.name && line === typedLine;

function checkAll() {
  typedLine = 0;
  if (checked !== shownFiles()) void check(() => true);
  checked = shownFiles();
}

onEdit((file, typed) => {
  const begun = (typedLine = caretLine());
  show();
  clearTimeout(timer);
  if (typed.includes("\n") && !isUnfinished(selection(), languageOf(file.name))) {
    void check((finding) => finding.file !== file.name || finding.line !== begun || typed !== "\n");
  } else if (found.places.length > 0) {
    timer = setTimeout(() => check(() => false), pauseMs);
  }
});

for (const type of ["keyup", "click"]) area.addEventListener(type, () => caretLine() !== typedLine && checkAll());
area.addEventListener("blur", checkAll);

onOpened((project, opened) => {
  if (project.id !== checkedProject) keep([], []);
  [board, checkedProject, checked] = [opened.board, project.id, undefined];
  checkAll();
});
