//! Sampling, tables, exact solving and tallies. The engine knows no game.
