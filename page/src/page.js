// The parts of the page. They know no rule of any game: every control, question, figure and chart comes from the
// program. The text of the scenario, in work/store.js, is the one record of what the designer has done.

import "./editor.js";
import "./masthead.js";
import "./questions/questions.js";
import "./results.js";
import "./saving.js";
import "./values/panel.js";
