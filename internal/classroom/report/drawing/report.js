// The one-file report, which has its data in the page.

import { Book } from "./book.js";

/** @param {string} id */
const dataOf = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

const report = new Book({ code: (work) => dataOf(`code-${work}`), evidence: async (work) => dataOf(`evidence-${work}`) });
document.body.append(report.element);
report.show(dataOf("marks"));
