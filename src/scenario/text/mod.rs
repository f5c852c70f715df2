//! From files to trees of text, which know nothing of any system.

pub(super) mod editing;
pub(super) mod files;
pub(super) mod memory;
pub(super) mod node;
pub(super) mod number;
pub(crate) mod sections;
pub(super) mod syntax;
pub(super) mod workbook;
