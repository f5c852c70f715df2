//! The page's files, embedded in the program. No address ever leads to the disk.

use doomdie::report::STYLESHEET;
use include_dir::{Dir, include_dir};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page/src");

/// The media type and the text of the file at this address.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let text = if name == "report.css" { STYLESHEET } else { FILES.get_file(name)?.contents_utf8()? };
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html",
        "css" => "text/css",
        "svg" => "image/svg+xml",
        _ => "text/javascript",
    };
    Some((kind, text))
}
