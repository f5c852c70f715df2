//! The page's logic, behind one function of JSON in and JSON out.
//!
//! `doomdie serve` and the WebAssembly build both pass the page's calls to [`call`]. Nothing is kept between calls: each
//! brings the text of the designer's files, which is the one record of their work. The calls belong to the page, and
//! may change in any version. `page/src/types.js` has their shapes.

mod catalogue;
mod controls;
mod edit;
mod metrics;
mod outline;
mod project;
mod questions;
mod refusal;
mod results;
mod scores;
mod shown;
mod values;

pub use project::Project;

use crate::analysis::Options;
use refusal::Refusal;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Answers one of the page's calls, as `{"answer": …}` or `{"refusal": …}`. It never reads the disk.
pub fn call(name: &str, request: &str, options: &Options) -> String {
    let reply = dispatch(name, request, options);
    reply
        .map_or_else(|refusal| json!({ "refusal": refusal }), |answer| json!({ "answer": answer }))
        .to_string()
}

fn dispatch(name: &str, request: &str, options: &Options) -> Result<Value, Refusal> {
    match name {
        "examples" => Ok(project::examples()),
        "import" => project::import(read(request)?),
        "outline" => outline::outline(&read(request)?),
        "catalogue" => catalogue::catalogue(&read(request)?),
        "edit" => edit::edit(read(request)?),
        "attach" => edit::attach(&read(request)?),
        "merge" => Ok(edit::merge(read(request)?)),
        "run" => results::run(&read(request)?, options),
        "since" => scores::since(&read(request)?),
        "ask" => questions::ask(&read(request)?, options),
        _ => Err(Refusal::new("there is no such call", "reload the page")),
    }
}

fn read<T: DeserializeOwned>(request: &str) -> Result<T, Refusal> {
    serde_json::from_str(request)
        .map_err(|error| Refusal::new(format!("the call is malformed: {error}"), "reload the page"))
}
