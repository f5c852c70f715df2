//! Knowing the files in a folder that has no list of them, as the first release saved it.

use std::{
    fs,
    path::Path,
    time::{Duration, SystemTime},
};

/// The page was written along with the rest, so a file that is younger than it by this much has been edited.
const ONE_SAVE: Duration = Duration::from_secs(2);

/// Each table's name, and how its row of headings ends.
const TABLES: [(&str, &str); 15] = [
    ("summary", "scenario,metric,value,low,high,method,trials"),
    ("summary", "expression,mean,std_dev,min,p10,median,p90,max"),
    ("distributions", "scenario,metric,value,probability"),
    ("sweep", ",draws"),
    ("matrix", ",draws"),
    ("ranking", ",rank,clearly_behind,dominated_by,always_best,never_best"),
    ("tune", ",rank,met,close_call"),
    ("runners-up", ",rank,met,close_call"),
    ("weights", ",rate,rate_low,rate_high,per"),
    ("readings", ",finding,draws,set"),
    ("compare", ",against,tuned,tactics"),
    ("check", ",excess,baseline,file,message"),
    ("dice", "expression,value,probability,at_least,at_most"),
    ("pairs", "first,second,over,equal,under"),
    ("replay", "scene,event,dice"),
];
const CHART_PREFIXES: [&str; 5] = ["sweep-", "tune-", "matrix-", "compare-", "dice-"];
const CHART_ENDINGS: [&str; 11] = [
    "-outcomes",
    "-rounds",
    "-dealt",
    "-taken",
    "-damage",
    "-steps",
    "-survival",
    "-ranks",
    "-uses",
    "-weights",
    "-readings",
];

pub(super) struct ReleasedFolder<'a> {
    folder: &'a Path,
    page: String,
    saved: SystemTime,
}

impl<'a> ReleasedFolder<'a> {
    /// None unless the folder has a page of ours.
    pub(super) fn open(folder: &'a Path) -> Option<Self> {
        let file = folder.join("report.html");
        let (page, saved) = (text(&file)?, modified(&file)?);
        let (_, end) = page.rsplit_once("</main>\n<footer>Made with doomdie ")?;
        (end == "0.1.0</footer>\n</body>\n</html>\n").then_some(Self { folder, page, saved })
    }

    /// Whether a new file of this name may take its place.
    pub(super) fn may_replace(&self, name: &str) -> bool {
        let file = self.folder.join(name);
        let is_unedited = modified(&file).is_some_and(|time| time <= self.saved + ONE_SAVE);
        let holds = |test: &dyn Fn(&str) -> bool| text(&file).is_some_and(|text| test(&text));
        is_unedited
            && match name.rsplit_once('.') {
                Some(("report", "html")) => true,
                Some(("run", "json")) => {
                    holds(&|text| text.starts_with("{\n  \"format\": 1,\n  \"version\""))
                }
                Some((stem, "csv")) => holds(&|text| is_table(stem, text)),
                Some((_, "svg")) => holds(&is_chart),
                Some((stem, "png")) => self.may_replace(&format!("{stem}.svg")),
                _ => false,
            }
    }

    /// Whether it may go with nothing in its place. A chart under a name that the user gave it may not.
    pub(super) fn may_remove(&self, name: &str) -> bool {
        let Some(stem) = name.strip_suffix(".svg").or(name.strip_suffix(".png")) else {
            return self.may_replace(name);
        };
        let has_our_name = CHART_PREFIXES.iter().any(|start| stem.starts_with(start))
            || CHART_ENDINGS.iter().any(|end| stem.ends_with(end))
            || stem.contains("-steps-")
            || stem.contains("-combatants-");
        let svg = || text(&self.folder.join(format!("{stem}.svg")));
        has_our_name && self.may_replace(name) && svg().is_some_and(|svg| self.page.contains(&svg))
    }
}

fn is_chart(svg: &str) -> bool {
    let opening = svg.lines().next().unwrap_or_default();
    opening.ends_with("stroke-linejoin=\"round\">")
        && opening.contains("role=\"img\"")
        && svg.ends_with("</svg>\n")
}

fn is_table(stem: &str, text: &str) -> bool {
    let delimiter = if text.starts_with('\u{feff}') { b';' } else { b',' };
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(text.as_bytes());
    let headings = reader.headers().map(|row| row.iter().collect::<Vec<_>>().join(",")).unwrap_or_default();
    TABLES.iter().any(|&(name, end)| name == stem && headings.ends_with(end))
        && reader.records().all(|row| row.is_ok())
}

fn text(file: &Path) -> Option<String> {
    Some(fs::read_to_string(file).ok()?.replace('\r', ""))
}

fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).ok().filter(fs::Metadata::is_file)?.modified().ok()
}
