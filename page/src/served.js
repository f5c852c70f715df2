// The page as `doomdie serve` gives it.

import "./page.js";
import { connect } from "./program.js";
import { overHttp } from "./transport/http.js";
import { followDisk } from "./work/disk.js";
import { begin } from "./work/opening.js";

connect(overHttp);
followDisk().then(begin);
