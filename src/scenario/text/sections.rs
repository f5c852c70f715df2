//! The top-level names that give a file its structure.

use crate::rules::{Word, keys::word};

pub(crate) const FORMAT: Word = word("format", &["formato"]);
pub(crate) const SYSTEM: Word = word("system", &["sistema"]);
pub(crate) const INCLUDE: Word = word("include", &["incluir"]);
pub(crate) const EXPECT: Word = word("expect", &["esperado"]);
pub(crate) const VARIANTS: Word = word("variants", &["variantes"]);
pub(crate) const ROSTER: Word = word("roster", &["bestiario"]);
pub(crate) const COLUMNS: Word = word("columns", &["columnas"]);
pub(crate) const STEPS: Word = word("steps", &["pasos"]);

/// The version of the file format.
pub(crate) const FORMAT_VERSION: i64 = 1;
