//! The game systems, each written once against a source of chance.
