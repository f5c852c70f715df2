// The page as one file. `page/build.js` puts the engine and the worker's script into it.

import "./page.js";
import { byId } from "./dom.js";
import { connect } from "./program.js";
import { inWorkers } from "./transport/workers.js";
import { begin } from "./work/opening.js";
import { unpack } from "./work/packing.js";

const engine = unpack(byId("engine").textContent).arrayBuffer().then(WebAssembly.compile);
connect(inWorkers(engine, byId("worker").textContent));
begin();
