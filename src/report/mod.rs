//! One model of tables and charts, and its renderings.
