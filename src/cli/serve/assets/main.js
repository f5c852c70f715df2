// Starts the page. Its parts know no rule of any game: every control, figure and chart comes from the program.
//
// They tell each other of these events:
//   changed    the user or the file has changed a value
//   settled    there is a first figure for the values as they now are
//   controls   the server has described the controls
//   metrics    and the metrics
//   selected   the user has picked a value for the tools
//   tab        another view is shown

import "./downloads.js";
import "./results.js";
import "./tools.js";
import { followFile } from "./file.js";

followFile();
