// Each part of the page listens to the board for itself.

import "./about.js";
import "./appearance.js";
import "./badge.js";
import "./best.js";
import "./board.js";
import "./breakpoints.js";
import "./buttons.js";
import "./captions.js";
import "./completion.js";
import "./console.js";
import "./examples.js";
import "./exports.js";
import "./findings.js";
import "./flash.js";
import "./heap.js";
import "./history.js";
import "./keys.js";
import "./library.js";
import "./modules.js";
import "./narrator.js";
import "./picker.js";
import "./sensors.js";
import "./settings.js";
import "./share.js";
import "./sound.js";
import "./source.js";
import "./transport.js";
import "./unkept.js";
import "./whereabouts.js";
import { byId } from "./dom.js";
import { connect } from "./link.js";
import { keepOffline } from "./offline.js";

byId("unstarted").remove();
if (await keepOffline()) location.reload();
else connect();
