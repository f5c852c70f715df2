//! Values that sheets, actions and steps all have.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Reads a number, or none for the word that stands in its place, such as `never`.
pub(super) fn number_or_word<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    Ok(Value::deserialize(deserializer)?.as_f64())
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Range {
    #[default]
    Close,
    Nearby,
    Far,
    Distant,
}
